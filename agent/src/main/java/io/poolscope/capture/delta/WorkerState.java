package io.poolscope.capture.delta;

/** One worker, and what it runs now. */
public final class WorkerState {
  public final long threadId;
  public final String thread;
  public final Thread.State state;
  public final boolean daemon;

  /** Odd while a task runs. */
  public final int run;

  /**
   * The index into {@link PoolCounts#types}, or -1 if it is idle or its task began before the
   * attach.
   */
  public final int type;

  public final long runningNanos;

  /** The start was not timed, so the age is a lower bound. */
  public final boolean runningAtLeast;

  public WorkerState(
      long threadId,
      String thread,
      Thread.State state,
      boolean daemon,
      int run,
      int type,
      long runningNanos,
      boolean runningAtLeast) {
    this.threadId = threadId;
    this.thread = thread;
    this.state = state;
    this.daemon = daemon;
    this.run = run;
    this.type = type;
    this.runningNanos = runningNanos;
    this.runningAtLeast = runningAtLeast;
  }
}
