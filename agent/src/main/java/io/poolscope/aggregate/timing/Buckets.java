package io.poolscope.aggregate.timing;

/**
 * Log-linear buckets of nanoseconds, 64 to each doubling: a bucket's middle is within 0.8% of any
 * value in it.
 */
final class Buckets {
  static final int PAGE_BITS = 6;
  static final int PAGE = 1 << PAGE_BITS;
  static final int PAGES = 46;

  private Buckets() {}

  static int of(long nanos) {
    int page = Math.max(0, Long.SIZE - Long.numberOfLeadingZeros(nanos) - PAGE_BITS);
    return page == 0
        ? (int) nanos
        : (page << PAGE_BITS) | ((int) (nanos >> (page - 1)) & (PAGE - 1));
  }

  static long start(int bucket) {
    int page = bucket >> PAGE_BITS;
    return page == 0 ? bucket : (long) (PAGE | (bucket & (PAGE - 1))) << (page - 1);
  }

  static long middle(int bucket) {
    return (start(bucket) + start(bucket + 1)) / 2;
  }
}
