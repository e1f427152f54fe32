package io.poolscope.capture.timing;

/**
 * The one rule of sampling: every task is timed and checked up to 2,048 a second of one type, and
 * 1,024 to 2,048 a second above that. A shift of n stands for one task in 2^n.
 */
public final class SamplingRate {
  public static final int MAX_SHIFT = 16;
  private static final int ALL_UP_TO = 2048;

  private SamplingRate() {}

  public static int shiftFor(long tasksPerSecond) {
    return Math.min(MAX_SHIFT, doublingsPast(Math.max(0, tasksPerSecond - 1), ALL_UP_TO));
  }

  /**
   * Multiples of the golden ratio spread evenly at any stride, so the choice cannot fall in step
   * with a workload.
   */
  public static boolean chooses(long number, int shift) {
    return Long.numberOfLeadingZeros(number * 0x9E3779B97F4A7C15L) >= shift;
  }

  /** 0 below the limit, 1 below twice the limit, and so on. */
  static int doublingsPast(long value, int limit) {
    return value < limit ? 0 : Long.SIZE - Long.numberOfLeadingZeros(value / limit);
  }
}
