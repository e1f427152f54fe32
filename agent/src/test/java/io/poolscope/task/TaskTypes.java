package io.poolscope.task;

/** Task types that have no class. */
public final class TaskTypes {
  private TaskTypes() {}

  public static TaskType named(String className) {
    return new TaskType(className, null, null);
  }
}
