package io.poolscope.model;

import org.jspecify.annotations.Nullable;

/** One worker thread and what it runs now. */
public final class WorkerSnapshot {
  public final long threadId;
  public final String thread;
  public final Thread.State state;
  public final boolean busy;

  /** Null when idle, or when the run began before the attach. */
  public final @Nullable String task;

  /** Changes whenever the worker starts another task. */
  public final long run;

  /** Null when idle. */
  public final @Nullable Long runningMillis;

  /** The start was not timed, so the age is a lower bound. */
  public final boolean runningAtLeast;

  public WorkerSnapshot(
      long threadId,
      String thread,
      Thread.State state,
      boolean busy,
      @Nullable String task,
      long run,
      @Nullable Long runningMillis,
      boolean runningAtLeast) {
    this.threadId = threadId;
    this.thread = thread;
    this.state = state;
    this.busy = busy;
    this.task = task;
    this.run = run;
    this.runningMillis = runningMillis;
    this.runningAtLeast = runningAtLeast;
  }
}
