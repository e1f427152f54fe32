package io.poolscope.capture.failure;

import io.poolscope.jvm.PrivateFields;
import io.poolscope.jvm.WeakTable;
import io.poolscope.memory.Store;
import io.poolscope.model.DroppedFutures;
import io.poolscope.model.PoolOrigin;
import io.poolscope.pool.Labels;
import io.poolscope.task.TaskType;
import io.poolscope.task.Tasks;
import io.poolscope.task.TestCounts;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * Futures that a rejection policy dropped, so that they never complete, and whether anybody wanted
 * them.
 */
public final class DroppedFutureCounters {
  private static final int MAX_GROUPS = 1000;
  private static final int GROUP_BYTES = 512;

  private final ConcurrentMap<List<Object>, Dropped> groups = new ConcurrentHashMap<>();

  private static final int MAX_FOLLOWED_IN_A_GROUP = 256;
  private static final int DROP_BYTES = 64;
  private static final long TIME_TO_CANCEL_NANOS = TimeUnit.SECONDS.toNanos(10);

  /** A sample of each group's futures. */
  private final WeakTable<Drop> followed = new WeakTable<>(256, Store.FAILURE_GROUPS, DROP_BYTES);

  public void add(
      PoolOrigin origin,
      TaskType type,
      String policy,
      @Nullable String submittedAt,
      Object task,
      @Nullable String test) {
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
    if (group.following.get() < MAX_FOLLOWED_IN_A_GROUP) {
      follow(task, group);
    }
    group.tests.add(test);
    group.count.incrementAndGet();
  }

  /** Of other futures than a FutureTask, a cancel is not seen. */
  private void follow(Object task, Dropped group) {
    for (Object layer : Tasks.layers(task)) {
      if (layer instanceof FutureTask && followed.add(layer, new Drop(layer, group))) {
        group.following.incrementAndGet();
        return;
      }
    }
    group.lost.incrementAndGet();
  }

  /** For any future, before it is. */
  public void cancelled(Object future) {
    Drop drop = followed.size() == 0 ? null : followed.take(future);
    if (drop != null) {
      drop.noteWaiters();
      drop.group.following.decrementAndGet();
      drop.group.cancelled.incrementAndGet();
      drop.group.lost.addAndGet(drop.isDecided.getAndSet(true) ? -1 : 0);
    }
  }

  /** For any future. */
  public void awaited(Object future) {
    Drop drop = followed.size() == 0 ? null : followed.find(future);
    if (drop != null) {
      drop.group.wasAwaited = true;
    }
  }

  /** Once a tick. */
  public void sweep(long now) {
    followed.sweep(
        drop -> {
          drop.noteWaiters();
          boolean isGone = drop.get() == null;
          if ((isGone || now - drop.nanos >= TIME_TO_CANCEL_NANOS)
              && !drop.isDecided.getAndSet(true)) {
            drop.group.lost.incrementAndGet();
          }
          if (isGone) {
            drop.group.following.decrementAndGet();
          }
          return isGone;
        });
  }

  public List<DroppedFutures> snapshot(Labels labels, boolean exiting) {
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
                group.lastMillis,
                group.fate(exiting),
                group.tests.names()));
      }
    }
    return all;
  }

  private static final class Drop extends WeakTable.Entry {
    final Dropped group;
    final long nanos = System.nanoTime();
    final AtomicBoolean isDecided = new AtomicBoolean();

    Drop(Object future, Dropped group) {
      super(future);
      this.group = group;
    }

    void noteWaiters() {
      if (PrivateFields.read(get(), "waiters") != null) {
        group.wasAwaited = true;
      }
    }
  }

  private static final class Dropped {
    final AtomicInteger following = new AtomicInteger();
    final AtomicLong cancelled = new AtomicLong();
    final AtomicLong lost = new AtomicLong();
    final TestCounts tests = new TestCounts();
    volatile boolean wasAwaited;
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

    DroppedFutures.Fate fate(boolean exiting) {
      if (wasAwaited) {
        return DroppedFutures.Fate.AWAITED;
      }
      if (cancelled.get() > 0 && cancelled.get() >= lost.get()) {
        return DroppedFutures.Fate.CANCELLED;
      }
      return lost.get() > 0 || exiting ? DroppedFutures.Fate.LOST : DroppedFutures.Fate.UNDECIDED;
    }
  }
}
