package io.poolscope.capture;

import io.poolscope.bootstrap.RemovalHooks;
import io.poolscope.task.TaskType;
import io.poolscope.task.Tasks;
import java.util.Collection;
import org.jspecify.annotations.Nullable;

/** Counts the tasks that leave a queue unrun. */
public final class RemovalListener extends RemovalHooks {
  private final PoolTable pools;
  private final FutureListener futures;

  RemovalListener(PoolTable pools, FutureListener futures) {
    this.pools = pools;
    this.futures = futures;
  }

  @Override
  public void removed(boolean found, Object pool, @Nullable Object task) {
    PoolCapture capture = found ? pools.captureOf(pool) : null;
    if (capture != null && task != null && count(capture, task) != null && capture.stamps != null) {
      capture.stamps.remove(task);
    }
  }

  @Override
  public @Nullable Object withdrawing(Object pool, Object task) {
    PoolCapture capture = pools.captureOf(pool);
    TaskTypeCounters type = capture == null ? null : capture.types.ofTask(task);
    // Ahead of the removal that it cancels out, so that the collector never sees that alone.
    if (type != null) {
      type.countWithdrawn(1);
    }
    return type;
  }

  @Override
  public void withdrawn(boolean found, @Nullable Object token) {
    if (!found && token instanceof TaskTypeCounters) {
      ((TaskTypeCounters) token).countWithdrawn(-1);
    }
  }

  @Override
  public void drained(Object tasks, Object pool) {
    PoolCapture capture = pools.captureOf(pool);
    if (capture != null) {
      for (Object task : (Collection<?>) tasks) {
        count(capture, task);
      }
    }
  }

  @Override
  public void evicted(@Nullable Object task, Object pool) {
    PoolCapture capture = pools.captureOf(pool);
    if (capture == null || task == null) {
      return;
    }
    TaskTypeCounters type = count(capture, task);
    if (capture.stamps != null) {
      capture.stamps.claim(task, false);
    }
    String test = TestTracker.nameOf(capture.context.assignmentOf(task));
    if (type != null) {
      futures.dropped(type, task, "discard-oldest", test);
    }
  }

  /** Returns null if the task was counted before. */
  static @Nullable TaskTypeCounters count(PoolCapture capture, Object task) {
    TaskType removed = Tasks.typeOfRemoved(task);
    TaskTypeCounters type = removed == null ? null : capture.types.of(removed);
    if (type != null) {
      type.countRemoved();
    }
    return type;
  }
}
