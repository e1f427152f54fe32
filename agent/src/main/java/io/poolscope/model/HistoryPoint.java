package io.poolscope.model;

/** One second of a pool. A float that is unknown is NaN, and an int -1. */
public final class HistoryPoint {
  public final float submitted;
  public final float completed;
  public final float rejected;

  /** Tasks that are due. */
  public final int queued;

  public final int threads;
  public final int active;
  public final float meanWaitMillis;
  public final float meanRunMillis;

  public HistoryPoint(
      float submitted,
      float completed,
      float rejected,
      int queued,
      int threads,
      int active,
      float meanWaitMillis,
      float meanRunMillis) {
    this.submitted = submitted;
    this.completed = completed;
    this.rejected = rejected;
    this.queued = queued;
    this.threads = threads;
    this.active = active;
    this.meanWaitMillis = meanWaitMillis;
    this.meanRunMillis = meanRunMillis;
  }
}
