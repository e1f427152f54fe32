package io.poolscope.capture.delta;

import io.poolscope.model.LateRun;
import io.poolscope.model.TaskCounts;
import io.poolscope.task.TaskType;
import org.jspecify.annotations.Nullable;

/** The tasks of one type in one pool object, since its start. */
public final class TypeCounts {
  public final TaskType type;
  public final TaskCounts tasks;
  public final @Nullable String submittedAt;
  public final @Nullable LateRun lateRun;

  public TypeCounts(
      TaskType type, TaskCounts tasks, @Nullable String submittedAt, @Nullable LateRun lateRun) {
    this.type = type;
    this.tasks = tasks;
    this.submittedAt = submittedAt;
    this.lateRun = lateRun;
  }
}
