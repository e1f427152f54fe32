package io.poolscope.capture.delta;

import io.poolscope.model.TaskCounts;
import io.poolscope.task.TaskType;
import org.jspecify.annotations.Nullable;

/** The tasks of one type in one pool object, since its start. */
public final class TypeCounts {
  public final TaskType type;
  public final TaskCounts tasks;
  public final @Nullable String submittedAt;

  public TypeCounts(TaskType type, TaskCounts tasks, @Nullable String submittedAt) {
    this.type = type;
    this.tasks = tasks;
    this.submittedAt = submittedAt;
  }
}
