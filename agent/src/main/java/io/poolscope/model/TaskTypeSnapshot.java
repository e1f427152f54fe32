package io.poolscope.model;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** One kind of task in one pool. */
public final class TaskTypeSnapshot {
  public final String name;

  /** Stays the same whatever the configuration calls it. */
  public final String key;

  /** The types that the configuration sums under this name. Empty if it is one type. */
  public final List<TaskTypeSnapshot> parts;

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

  /** The latest, however long ago. */
  public final @Nullable LateRun lateRun;

  public TaskTypeSnapshot(
      String name,
      String key,
      List<TaskTypeSnapshot> parts,
      @Nullable String submittedAt,
      TaskCounts tasks,
      @Nullable Rates perSecond,
      Timing queueWait,
      Timing runTime,
      TimingTotals queueWaitTotals,
      TimingTotals runTimeTotals,
      @Nullable Double longestRunMillis,
      @Nullable LateRun lateRun) {
    this.name = name;
    this.key = key;
    this.parts = parts;
    this.submittedAt = submittedAt;
    this.tasks = tasks;
    this.perSecond = perSecond;
    this.queueWait = queueWait;
    this.runTime = runTime;
    this.queueWaitTotals = queueWaitTotals;
    this.runTimeTotals = runTimeTotals;
    this.longestRunMillis = longestRunMillis;
    this.lateRun = lateRun;
  }
}
