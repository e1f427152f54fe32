package io.poolscope.pool;

/** The names under which rows and task types are shown now. */
public interface Labels {
  String pool(Origin origin);

  String task(Origin origin, TaskType type);
}
