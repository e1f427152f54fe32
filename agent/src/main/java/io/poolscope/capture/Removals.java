package io.poolscope.capture;

import io.poolscope.task.TaskType;
import io.poolscope.task.Tasks;
import java.util.Collection;
import org.jspecify.annotations.Nullable;

/** Counts the tasks that leave a queue unrun. */
final class Removals {
  private final PoolTable pools;
  private final FutureListener futures;

  Removals(PoolTable pools, FutureListener futures) {
    this.pools = pools;
    this.futures = futures;
  }

  void removed(Object pool, @Nullable Object task) {
    PoolCapture capture = pools.recordOf(pool);
    if (capture != null && task != null && count(capture, task) != null && capture.stamps != null) {
      capture.stamps.remove(task);
    }
  }

  @Nullable Object withdrawing(Object pool, Object task) {
    PoolCapture capture = pools.recordOf(pool);
    TaskTypeCounters lane = capture == null ? null : capture.laneOf(task);
    // Ahead of the removal that it cancels out, so that the collector never sees that alone.
    if (lane != null) {
      lane.counters.incrementAndGet(TaskTypeCounters.WITHDRAWN);
    }
    return lane;
  }

  void withdrawn(boolean found, @Nullable Object token) {
    if (!found && token instanceof TaskTypeCounters) {
      ((TaskTypeCounters) token).counters.decrementAndGet(TaskTypeCounters.WITHDRAWN);
    }
  }

  void drained(Object tasks, Object pool) {
    PoolCapture capture = pools.recordOf(pool);
    if (capture != null) {
      for (Object task : (Collection<?>) tasks) {
        count(capture, task);
      }
    }
  }

  void evicted(@Nullable Object task, Object pool) {
    PoolCapture capture = pools.recordOf(pool);
    if (capture == null || task == null) {
      return;
    }
    if (capture.stamps != null) {
      capture.stamps.claim(task);
    }
    TaskTypeCounters lane = count(capture, task);
    if (lane != null) {
      futures.dropped(capture, lane, task, "discard-oldest");
    }
  }

  static @Nullable TaskTypeCounters count(PoolCapture capture, Object task) {
    TaskType type = Tasks.typeOfRemoved(task);
    TaskTypeCounters lane = type == null ? null : capture.lane(type);
    if (lane != null) {
      lane.counters.incrementAndGet(TaskTypeCounters.REMOVED);
    }
    return lane;
  }
}
