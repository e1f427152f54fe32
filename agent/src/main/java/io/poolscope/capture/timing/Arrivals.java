package io.poolscope.capture.timing;

/**
 * Submissions in each 10 ms of the last minute, from those that are timed anyway. Submitters add
 * without a lock and may lose a count to each other; it feeds a model, not a figure.
 */
public final class Arrivals {
  private static final long SLOT_NANOS = 10_000_000;
  private static final int SHOWN = 6000;
  private static final int SLOTS = 6400;
  public static final int BYTES = 4 * SLOTS;

  /** Each doubling of a run of rejections past this halves the arrivals that read the clock. */
  private static final int ALL_REJECTED_UP_TO = 1024;

  private static final int MAX_REJECTED_SHIFT = 6;

  private final int[] slots = new int[SLOTS];
  private final long since;
  private int current;
  private long currentEnd;
  private int rejectedInARow;

  /** The collector's own. */
  private long clearedUpTo;

  public Arrivals(long now) {
    since = now;
    currentEnd = now;
  }

  public void add(long nanos, int shift) {
    if (nanos - currentEnd >= 0) {
      long slot = Math.max(0, slot(nanos));
      current = (int) (slot % SLOTS);
      currentEnd = since + (slot + 1) * SLOT_NANOS;
    }
    slots[current] += 1 << shift;
  }

  /** A task that a full pool will most likely reject, for which nobody else reads the clock. */
  public void addRejected(int shift) {
    int number = ++rejectedInARow;
    int halvings =
        Math.max(
            0,
            Math.min(MAX_REJECTED_SHIFT, SamplingRate.doublingsPast(number, ALL_REJECTED_UP_TO))
                - shift);
    if (SamplingRate.chooses(number, halvings)) {
      add(System.nanoTime(), shift + halvings);
    }
  }

  public void endRejections() {
    rejectedInARow = 0;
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
