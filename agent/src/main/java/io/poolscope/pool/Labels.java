package io.poolscope.pool;

import io.poolscope.model.PoolOrigin;
import io.poolscope.task.TaskType;

/** The names under which rows and task types are shown now. */
public interface Labels {
  String pool(PoolOrigin origin);

  String task(PoolOrigin origin, TaskType type);
}
