package io.poolscope.capture;

/**
 * Submissions in each 10 ms of the last minute, from those that are timed anyway. Submitters add
 * without a lock and may lose a count to each other; it feeds a model, not a figure.
 */
public final class Arrivals {
  private static final long SLOT_NANOS = 10_000_000;
  private static final int SHOWN = 6000;
  private static final int SLOTS = 6400;

  private final int[] slots = new int[SLOTS];
  private final long since;
  private long clearedUpTo;

  public Arrivals(long now) {
    since = now;
  }

  void add(long nanos, int shift) {
    slots[(int) (Math.max(0, slot(nanos)) % SLOTS)] += 1 << shift;
  }

  /** Empties the slots that the next seconds will use. */
  public void clearAhead(long now) {
    long target = slot(now) + SLOTS - SHOWN;
    for (long slot = Math.max(clearedUpTo, target - SLOTS); slot < target; slot++) {
      if (slot >= SLOTS) {
        slots[(int) (slot % SLOTS)] = 0;
      }
    }
    clearedUpTo = target;
  }

  public int[] upTo(long now) {
    long end = slot(now);
    int[] shown = new int[(int) Math.min(SHOWN, end)];
    for (int i = 0; i < shown.length; i++) {
      shown[i] = slots[(int) ((end - shown.length + i) % SLOTS)];
    }
    return shown;
  }

  private long slot(long nanos) {
    return (nanos - since) / SLOT_NANOS;
  }
}
