package io.poolscope.aggregate;

import io.poolscope.model.GaugeReading;
import io.poolscope.model.RunState;
import java.util.Collection;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** The gauges of a row's pool objects, summed. What one of them does not know, the sum does not. */
final class GaugeSum {
  private static final long IDLE_NANOS = TimeUnit.SECONDS.toNanos(5);

  RunState state = RunState.TERMINATED;
  @Nullable Integer threads = 0;
  @Nullable Integer ceiling = 0;
  @Nullable Integer largest = 0;
  @Nullable Integer queued = 0;
  @Nullable Integer due = 0;
  @Nullable Integer cancelled = 0;
  @Nullable Long unaccounted = 0L;
  @Nullable Long stoppingMillis;
  int active;
  int longestQueue;
  int running;
  int stopping;
  int idle;
  int instances;
  private int partsInUse;

  GaugeSum(Collection<PoolTotals> pools, long now) {
    for (PoolTotals pool : pools) {
      GaugeReading reading = pool.reading;
      longestQueue = Math.max(longestQueue, pool.longestQueue);
      active +=
          reading == null || reading.threads.active == null
              ? pool.workers.busy
              : reading.threads.active;
      if (reading != null) {
        add(pool, reading, now);
      }
    }
    // Which instance a part belongs to is not known.
    idle = Math.max(0, idle - partsInUse);
    ceiling = instances == 0 ? null : ceiling;
  }

  private void add(PoolTotals pool, GaugeReading reading, long now) {
    state = reading.state.compareTo(state) < 0 ? reading.state : state;
    threads = plus(threads, reading.threads.size);

    largest = plus(largest, reading.threads.largest);
    queued = plus(queued, reading.queue.size);
    due = plus(due, reading.queue.due);
    cancelled = plus(cancelled, reading.queue.cancelled);
    unaccounted =
        unaccounted == null || pool.unaccounted == null
            ? null
            : Long.valueOf(unaccounted + pool.unaccounted);
    boolean isIdle = pool.workers.busy == 0 && now - pool.changedNanos >= IDLE_NANOS;
    if (pool.identity.isPart) {
      partsInUse += isIdle ? 0 : 1;
      return;
    }
    instances++;
    ceiling = plus(ceiling, reading.threads.ceiling);
    if (reading.state == RunState.RUNNING) {
      running++;
      idle += isIdle ? 1 : 0;
    } else if (reading.state != RunState.TERMINATED && pool.stoppingSinceNanos != null) {
      stopping++;
      stoppingMillis =
          Math.max(
              stoppingMillis == null ? 0 : stoppingMillis,
              TimeUnit.NANOSECONDS.toMillis(now - pool.stoppingSinceNanos));
    }
  }

  private static @Nullable Integer plus(@Nullable Integer sum, @Nullable Integer more) {
    return sum == null || more == null
        ? null
        : Integer.valueOf((int) Math.min(Integer.MAX_VALUE, (long) sum + more));
  }
}
