package io.poolscope.capture.timing;

/**
 * The time of one submission, packed into a long with the task's type and the shift that chose it.
 */
public final class Stamp {
  /** No pool has 128 task types, so no stamp has this value. */
  public static final long NONE = -1;

  private static final int SHIFT_BITS = 5;
  private static final int TYPE_BITS = 7;
  private static final int TIME_AT = SHIFT_BITS + TYPE_BITS;
  private static final int MAX_SHIFT = (1 << SHIFT_BITS) - 1;

  private Stamp() {}

  public static long of(long nanos, int type, int shift) {
    return nanos << TIME_AT | (long) type << SHIFT_BITS | shift;
  }

  public static int type(long stamp) {
    return (int) (stamp >> SHIFT_BITS) & ((1 << TYPE_BITS) - 1);
  }

  public static int shift(long stamp) {
    return (int) stamp & MAX_SHIFT;
  }

  /** Negative if the stamp is the later one. It is right for 26 days either way. */
  public static long nanosUntil(long stamp, long nanos) {
    return (nanos - (stamp >> TIME_AT)) << TIME_AT >> TIME_AT;
  }

  /** The same stamp, once it stands for 2^halvings times as many tasks. */
  static long thinned(long stamp, int halvings) {
    return stamp + Math.min(halvings, MAX_SHIFT - shift(stamp));
  }
}
