package io.poolscope.model;

/** One second of a row. A figure that is unknown is NaN, and a number of tasks or threads -1. */
public final class HistoryPoint {
  public final float submitted;
  public final float completed;
  public final float rejected;

  /** Tasks that left the queue unrun. */
  public final float removed;

  /** Runs whose future was cancelled, or timed out, before they ended. */
  public final float unwanted;

  /** Tasks that are due. */
  public final int queued;

  public final int threads;

  /** The mean over the second, where every run is counted; else as it was at the end. */
  public final float active;

  public final float meanWaitMillis;
  public final float meanRunMillis;

  public HistoryPoint(
      float submitted,
      float completed,
      float rejected,
      float removed,
      float unwanted,
      int queued,
      int threads,
      float active,
      float meanWaitMillis,
      float meanRunMillis) {
    this.submitted = submitted;
    this.completed = completed;
    this.rejected = rejected;
    this.removed = removed;
    this.unwanted = unwanted;
    this.queued = queued;
    this.threads = threads;
    this.active = active;
    this.meanWaitMillis = meanWaitMillis;
    this.meanRunMillis = meanRunMillis;
  }

  /** Of threads whose tasks nobody counts. */
  public static HistoryPoint ofThreads(int threads, int active, int queued) {
    float unknown = Float.NaN;
    return new HistoryPoint(
        unknown, unknown, unknown, unknown, unknown, queued, threads, active, unknown, unknown);
  }
}
