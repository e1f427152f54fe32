package io.poolscope.record;

import io.poolscope.model.RunState;
import io.poolscope.pool.Reading;
import java.util.Collection;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** The gauges of a row's pool objects, summed. What one of them does not know, the sum does not. */
final class Gauges {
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

  Gauges(Collection<PoolRecord> records, long now) {
    for (PoolRecord record : records) {
      Reading reading = record.harvest.reading;
      longestQueue = Math.max(longestQueue, record.longestQueue);
      active +=
          reading == null || reading.threads.active == null
              ? record.harvest.busy
              : reading.threads.active;
      if (reading != null) {
        add(record.harvest, reading, now);
      }
    }
  }

  private void add(Harvest harvest, Reading reading, long now) {
    state = reading.state.compareTo(state) < 0 ? reading.state : state;
    threads = plus(threads, reading.threads.size);
    ceiling = plus(ceiling, reading.threads.ceiling);
    largest = plus(largest, reading.threads.largest);
    queued = plus(queued, reading.queue.size);
    due = plus(due, reading.queue.due);
    cancelled = plus(cancelled, reading.queue.cancelled);
    unaccounted =
        unaccounted == null || harvest.unaccounted == null
            ? null
            : Long.valueOf(unaccounted + harvest.unaccounted);
    if (reading.state == RunState.RUNNING) {
      running++;
      idle += harvest.busy == 0 && now - harvest.changedNanos >= IDLE_NANOS ? 1 : 0;
    } else if (reading.state != RunState.TERMINATED && harvest.stoppingSinceNanos != null) {
      stopping++;
      stoppingMillis =
          Math.max(
              stoppingMillis == null ? 0 : stoppingMillis,
              TimeUnit.NANOSECONDS.toMillis(now - harvest.stoppingSinceNanos));
    }
  }

  private static @Nullable Integer plus(@Nullable Integer sum, @Nullable Integer more) {
    return sum == null || more == null
        ? null
        : Integer.valueOf((int) Math.min(Integer.MAX_VALUE, (long) sum + more));
  }
}
