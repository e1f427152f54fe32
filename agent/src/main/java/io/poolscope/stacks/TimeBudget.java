package io.poolscope.stacks;

/** Lets a job take a fixed share of the time: it may start while there is credit, and then pays. */
final class TimeBudget {
  /** How much unused time is saved up, and how long a capped debt lasts. */
  private static final long SAVED_MILLIS = 6000;

  private final double nanosPerMilli;
  private double credit;
  private long lastMillis;

  TimeBudget(double share) {
    nanosPerMilli = share * 1e6;
    credit = SAVED_MILLIS * nanosPerMilli;
  }

  boolean allows(long nowMillis) {
    credit += (nowMillis - lastMillis) * nanosPerMilli;
    credit = Math.min(credit, SAVED_MILLIS * nanosPerMilli);
    lastMillis = nowMillis;
    return credit > 0;
  }

  /**
   * On a busy machine the clock also runs while the sampler itself waits for a core. Paying for all
   * of that would blind it for minutes, so the charge stops at what the job could really have cost.
   */
  void charge(long elapsedNanos, long plausibleNanos) {
    credit -=
        Math.min(
            (double) elapsedNanos, Math.max((double) plausibleNanos, SAVED_MILLIS * nanosPerMilli));
  }
}
