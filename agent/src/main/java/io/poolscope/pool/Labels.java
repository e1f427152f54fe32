package io.poolscope.pool;

import io.poolscope.model.PoolOrigin;
import io.poolscope.task.TaskType;

/** The names under which rows and task types are shown now. */
public interface Labels {
  /**
   * Whether the pools have been read since that time. Else one that was new then may have no row
   * yet.
   */
  boolean covers(long nanos);

  String pool(PoolOrigin origin);

  String task(PoolOrigin origin, TaskType type);
}
