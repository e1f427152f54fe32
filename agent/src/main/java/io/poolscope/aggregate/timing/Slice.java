package io.poolscope.aggregate.timing;

import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The timings of a few seconds. An HdrHistogram for each would take tens of kilobytes; this holds
 * only the buckets in use, and shrinks to four bytes for each when it is closed.
 */
final class Slice {
  private static final int WEIGHT_BITS = 20;
  private static final int MAX_WEIGHT = (1 << WEIGHT_BITS) - 1;

  long samples;
  long weight;
  double sum;
  long min = Long.MAX_VALUE;
  long max;

  private long @Nullable [][] pages = new long[Buckets.PAGES][];
  private int[] packed = {};

  interface Visitor {
    void bucket(int bucket, long weight);
  }

  void record(long nanos, long tasks) {
    int bucket = Buckets.of(nanos);
    long[][] open = Objects.requireNonNull(pages);
    if (open[bucket >> Buckets.PAGE_BITS] == null) {
      open[bucket >> Buckets.PAGE_BITS] = new long[Buckets.PAGE];
    }
    open[bucket >> Buckets.PAGE_BITS][bucket & (Buckets.PAGE - 1)] += tasks;
    samples++;
    weight += tasks;
    sum += (double) nanos * tasks;
    min = Math.min(min, nanos);
    max = Math.max(max, nanos);
  }

  void close() {
    IntStream.Builder entries = IntStream.builder();
    visit(
        (bucket, tasks) -> {
          for (long rest = tasks; rest > 0; rest -= MAX_WEIGHT) {
            entries.add(bucket << WEIGHT_BITS | (int) Math.min(rest, MAX_WEIGHT));
          }
        });
    packed = entries.build().toArray();
    pages = null;
  }

  void visit(Visitor visitor) {
    for (int entry : packed) {
      visitor.bucket(entry >>> WEIGHT_BITS, entry & MAX_WEIGHT);
    }
    long[][] open = pages;
    for (int page = 0; open != null && page < open.length; page++) {
      for (int i = 0; open[page] != null && i < Buckets.PAGE; i++) {
        if (open[page][i] > 0) {
          visitor.bucket(page << Buckets.PAGE_BITS | i, open[page][i]);
        }
      }
    }
  }
}
