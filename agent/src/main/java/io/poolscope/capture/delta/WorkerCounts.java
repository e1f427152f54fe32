package io.poolscope.capture.delta;

import java.util.List;

/** The workers of one pool object. */
public final class WorkerCounts {
  /** All are counted, and this many listed. */
  public static final int MAX_LISTED = 5000;

  public final long started;
  public final long ended;
  public final int busy;
  public final List<WorkerState> listed;

  public WorkerCounts(long started, long ended, int busy, List<WorkerState> listed) {
    this.started = started;
    this.ended = ended;
    this.busy = busy;
    this.listed = listed;
  }
}
