package io.poolscope.record;

import io.poolscope.pool.TaskType;
import io.poolscope.pool.Tasks;
import java.util.Collection;
import org.jspecify.annotations.Nullable;

/** Counts the tasks that leave a queue unrun. */
final class Removals {
  private final Pools pools;
  private final FutureListener futures;

  Removals(Pools pools, FutureListener futures) {
    this.pools = pools;
    this.futures = futures;
  }

  void removed(Object pool, @Nullable Object task) {
    PoolRecord record = pools.recordOf(pool);
    if (record != null && task != null && count(record, task) != null && record.stamps != null) {
      record.stamps.remove(task);
    }
  }

  @Nullable Object withdrawing(Object pool, Object task) {
    PoolRecord record = pools.recordOf(pool);
    Lane lane = record == null ? null : record.laneOf(task);
    // Ahead of the removal that it cancels out, so that the collector never sees that alone.
    if (lane != null) {
      lane.counters.incrementAndGet(Lane.WITHDRAWN);
    }
    return lane;
  }

  void withdrawn(boolean found, @Nullable Object token) {
    if (!found && token instanceof Lane) {
      ((Lane) token).counters.decrementAndGet(Lane.WITHDRAWN);
    }
  }

  void drained(Object tasks, Object pool) {
    PoolRecord record = pools.recordOf(pool);
    if (record != null) {
      for (Object task : (Collection<?>) tasks) {
        count(record, task);
      }
    }
  }

  void evicted(@Nullable Object task, Object pool) {
    PoolRecord record = pools.recordOf(pool);
    if (record == null || task == null) {
      return;
    }
    if (record.stamps != null) {
      record.stamps.claim(task);
    }
    Lane lane = count(record, task);
    if (lane != null) {
      futures.dropped(record, lane, task, "discard-oldest");
    }
  }

  static @Nullable Lane count(PoolRecord record, Object task) {
    TaskType type = Tasks.typeOfRemoved(task);
    Lane lane = type == null ? null : record.lane(type);
    if (lane != null) {
      lane.counters.incrementAndGet(Lane.REMOVED);
    }
    return lane;
  }
}
