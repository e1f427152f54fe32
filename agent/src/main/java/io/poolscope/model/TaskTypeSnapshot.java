package io.poolscope.model;

import org.jspecify.annotations.Nullable;

/** One kind of task in one pool. */
public final class TaskTypeSnapshot {
  public final String name;

  /** A frame of the application that was seen to submit it. */
  public final @Nullable String submittedAt;

  public final TaskCounts tasks;
  public final @Nullable Rates perSecond;
  public final Timing queueWait;
  public final Timing runTime;
  public final TimingTotals queueWaitTotals;
  public final TimingTotals runTimeTotals;

  /** The longest timed run since the start. */
  public final @Nullable Double longestRunMillis;

  public TaskTypeSnapshot(
      String name,
      @Nullable String submittedAt,
      TaskCounts tasks,
      @Nullable Rates perSecond,
      Timing queueWait,
      Timing runTime,
      TimingTotals queueWaitTotals,
      TimingTotals runTimeTotals,
      @Nullable Double longestRunMillis) {
    this.name = name;
    this.submittedAt = submittedAt;
    this.tasks = tasks;
    this.perSecond = perSecond;
    this.queueWait = queueWait;
    this.runTime = runTime;
    this.queueWaitTotals = queueWaitTotals;
    this.runTimeTotals = runTimeTotals;
    this.longestRunMillis = longestRunMillis;
  }
}
