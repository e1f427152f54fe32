package io.poolscope.capture.failure;

import io.poolscope.memory.Store;
import io.poolscope.model.DroppedFutures;
import io.poolscope.model.PoolOrigin;
import io.poolscope.pool.Labels;
import io.poolscope.task.TaskType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** Futures that a rejection policy dropped, so that they never complete. */
public final class DroppedFutureCounters {
  private static final int MAX_GROUPS = 1000;
  private static final int GROUP_BYTES = 384;

  private final ConcurrentMap<List<Object>, Dropped> groups = new ConcurrentHashMap<>();

  public void add(PoolOrigin origin, TaskType type, String policy, @Nullable String submittedAt) {
    Dropped group = groups.get(Arrays.asList(origin, type.key, policy));
    if (group == null) {
      Dropped made =
          groups.size() < MAX_GROUPS && Store.FAILURE_GROUPS.reserve(GROUP_BYTES)
              ? new Dropped(origin, type, policy, submittedAt)
              : new Dropped(PoolOrigin.OTHER, TaskType.OTHER, policy, null);
      group =
          groups.computeIfAbsent(Arrays.asList(made.origin, made.type.key, policy), key -> made);
    }
    group.lastMillis = System.currentTimeMillis();
    group.count.incrementAndGet();
  }

  public List<DroppedFutures> snapshot(Labels labels) {
    List<DroppedFutures> all = new ArrayList<>();
    for (Dropped group : groups.values()) {
      if (group.count.get() > 0 && labels.covers(group.madeNanos)) {
        all.add(
            new DroppedFutures(
                labels.pool(group.origin),
                labels.task(group.origin, group.type),
                group.policy,
                group.submittedAt,
                group.count.get(),
                group.firstMillis,
                group.lastMillis));
      }
    }
    return all;
  }

  private static final class Dropped {
    final PoolOrigin origin;
    final TaskType type;
    final String policy;
    final @Nullable String submittedAt;
    final AtomicLong count = new AtomicLong();
    final long madeNanos = System.nanoTime();
    final long firstMillis = System.currentTimeMillis();
    volatile long lastMillis;

    Dropped(PoolOrigin origin, TaskType type, String policy, @Nullable String submittedAt) {
      this.origin = origin;
      this.type = type;
      this.policy = policy;
      this.submittedAt = submittedAt;
    }
  }
}
