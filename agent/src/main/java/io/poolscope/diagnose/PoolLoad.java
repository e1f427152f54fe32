package io.poolscope.diagnose;

import io.poolscope.model.PoolSnapshot;
import io.poolscope.model.TaskTypeSnapshot;
import io.poolscope.model.WaitingTasks;
import io.poolscope.model.WorkerSnapshot;
import java.util.Comparator;
import org.jspecify.annotations.Nullable;

/** Figures that several rules work out from a pool. An unknown count is 0, which raises nothing. */
public final class PoolLoad {
  private PoolLoad() {}

  public static int orZero(@Nullable Integer count) {
    return count == null ? 0 : count;
  }

  public static double orZero(@Nullable Double figure) {
    return figure == null ? 0 : figure;
  }

  static long age(WorkerSnapshot worker) {
    return worker.runningMillis == null ? 0 : worker.runningMillis;
  }

  static int waiting(PoolSnapshot pool) {
    return WaitingTasks.count(pool.kind, pool.queue);
  }

  /** How long a task that joins the queue now will wait. Infinite where nothing finishes. */
  static double expectedWaitMillis(PoolSnapshot pool) {
    double perSecond = new RecentHistory(pool, 10).mean(p -> p.completed);
    Double run = pool.runTime.meanMillis;
    if (run != null && run > 0 && perSecond < 1 && !overruns(pool)) {
      // Too few tasks finish in ten seconds to give a rate.
      perSecond = Math.max(perSecond, orZero(pool.threads.active) * 1000 / run);
    }
    return waiting(pool) == 0 ? 0 : waiting(pool) * 1000.0 / perSecond;
  }

  /** Every running task has taken over twice as long as any of its type has before. */
  static boolean overruns(PoolSnapshot pool) {
    for (WorkerSnapshot worker : pool.workers) {
      TaskTypeSnapshot type = worker.busy ? type(pool, worker.task) : null;
      if (type != null && age(worker) < 2 * orZero(type.longestRunMillis)) {
        return false;
      }
    }
    return true;
  }

  static @Nullable TaskTypeSnapshot type(PoolSnapshot pool, @Nullable String name) {
    for (TaskTypeSnapshot type : pool.taskTypes) {
      if (type.name.equals(name)) {
        return type;
      }
    }
    return null;
  }

  /** The type that is submitted most now, or failing that since the start. */
  static @Nullable TaskTypeSnapshot commonestType(PoolSnapshot pool) {
    return pool.taskTypes.stream()
        .max(
            Comparator.comparingDouble(
                    (TaskTypeSnapshot type) ->
                        type.perSecond == null ? 0 : type.perSecond.submitted)
                .thenComparingLong(type -> type.tasks.submitted))
        .orElse(null);
  }

  /**
   * Nothing has been submitted since the oldest of its tasks, but for the moments that it takes to
   * submit a batch.
   */
  static boolean isOneBatch(PoolSnapshot pool) {
    long oldestMillis = pool.workers.stream().mapToLong(PoolLoad::age).max().orElse(0);
    return new RecentHistory(pool, (int) Math.max(1, oldestMillis / 1000 - 2)).sum(p -> p.submitted)
        == 0;
  }
}
