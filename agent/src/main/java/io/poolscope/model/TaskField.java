package io.poolscope.model;

/** Says which field names the tasks of the classes that match. */
public final class TaskField {
  public final Glob classes;
  public final String field;

  public TaskField(Glob classes, String field) {
    this.classes = classes;
    this.field = field;
  }
}
