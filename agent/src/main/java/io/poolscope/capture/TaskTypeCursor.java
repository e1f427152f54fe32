package io.poolscope.capture;

import io.poolscope.model.TaskCounts;

/** How far the collector has read one task type's counters. */
final class TaskTypeCursor {
  long completedByWorkers;
  private long byDispatcher;
  private long work;
  private long workAtTick;

  /** The collector comes by long before the dispatcher's int has wrapped around. */
  long widen(int count) {
    byDispatcher += Integer.toUnsignedLong(count - (int) byDispatcher);
    return byDispatcher;
  }

  void note(TaskCounts counts) {
    work = Math.max(counts.completed, counts.submitted - counts.rejected);
  }

  /** The tasks that were accepted or completed since the last call. */
  long takeWork() {
    long more = Math.max(0, work - workAtTick);
    workAtTick = work;
    return more;
  }
}
