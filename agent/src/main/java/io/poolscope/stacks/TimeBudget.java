package io.poolscope.stacks;

/** Lets a job take a fixed share of the time: it may start while there is credit, and then pays. */
final class TimeBudget {
  /** How much unused time is saved up, and how long a capped debt lasts. */
  private static final long SAVED_MILLIS = 6000;

  private final double nanosPerMilli;
  private double credit;
  private long lastMillis;
  private long granted;

  TimeBudget(double share) {
    nanosPerMilli = share * 1e6;
    credit = SAVED_MILLIS * nanosPerMilli;
  }

  boolean allows(long nowMillis) {
    credit += (nowMillis - lastMillis) * nanosPerMilli;
    credit = Math.min(credit, SAVED_MILLIS * nanosPerMilli);
    lastMillis = nowMillis;
    return credit > 0 || granted > 0;
  }

  /** As of the last call of {@link #allows}: no job has needed it lately. */
  boolean hasPlenty() {
    return granted > 0 || credit >= SAVED_MILLIS * nanosPerMilli;
  }

  /** Time beyond the share, which is spent first. */
  void grant(long nanos) {
    granted = nanos;
  }

  /**
   * On a busy machine the clock also runs while the sampler itself waits for a core. Paying for all
   * of that would blind it for minutes, so the charge stops at what the job could really have cost.
   */
  void charge(long elapsedNanos, long plausibleNanos) {
    double cost =
        Math.min(
            (double) elapsedNanos, Math.max((double) plausibleNanos, SAVED_MILLIS * nanosPerMilli));
    double covered = Math.min(cost, (double) granted);
    granted -= (long) Math.ceil(covered);
    credit -= cost - covered;
  }
}
