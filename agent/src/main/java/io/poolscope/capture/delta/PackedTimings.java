package io.poolscope.capture.delta;

/**
 * Waits and run times, in an int each. From the top: the task's type in 7 bits, the sampling shift
 * in 5, whether it is a wait, and the nanoseconds as a floating-point number that is within 0.01%.
 */
public final class PackedTimings {
  private static final int NANOS_BITS = 19;
  private static final int SHIFT_BITS = 5;
  private static final int DROPPED_MANTISSA_BITS = 10;
  private static final int ONE_NANO = Float.floatToRawIntBits(1);

  /** 13 days. */
  private static final long MAX_NANOS = 1L << 50;

  private final int[] values;
  private final int from;
  private final int size;

  /** The range may wrap around the end of the array, which nobody may change afterwards. */
  public PackedTimings(int[] values, int from, int size) {
    this.values = values;
    this.from = from;
    this.size = size;
  }

  public static int waitOf(int type, int shift, long nanos) {
    return runOf(type, shift, nanos) | 1 << NANOS_BITS;
  }

  public static int runOf(int type, int shift, long nanos) {
    int bits = Float.floatToRawIntBits((float) Math.max(1, Math.min(nanos, MAX_NANOS)));
    int rounded = (bits - ONE_NANO + (1 << (DROPPED_MANTISSA_BITS - 1))) >>> DROPPED_MANTISSA_BITS;
    return (type << SHIFT_BITS | shift) << (NANOS_BITS + 1) | rounded;
  }

  /** The index into {@link PoolCounts#types}. */
  public static int type(int timing) {
    return timing >>> (NANOS_BITS + 1 + SHIFT_BITS);
  }

  public static boolean isWait(int timing) {
    return (timing >>> NANOS_BITS & 1) == 1;
  }

  /** How many tasks it stands for. */
  public static long tasks(int timing) {
    return 1L << (timing >>> (NANOS_BITS + 1) & ((1 << SHIFT_BITS) - 1));
  }

  public static long nanos(int timing) {
    int rounded = timing & ((1 << NANOS_BITS) - 1);
    return (long) Float.intBitsToFloat((rounded << DROPPED_MANTISSA_BITS) + ONE_NANO);
  }

  public int size() {
    return size;
  }

  public int get(int index) {
    int at = from + index;
    return values[at < values.length ? at : at - values.length];
  }
}
