package io.poolscope.record;

import io.poolscope.pool.Adapters;
import io.poolscope.pool.Frames;
import io.poolscope.pool.Origin;
import io.poolscope.pool.PoolAdapter;
import io.poolscope.pool.TaskType;
import io.poolscope.pool.ThreadNames;
import io.poolscope.pool.WeakTable;
import java.util.Map;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Finds the record of a pool object, and makes it on first sight. */
final class Pools {
  /** Pool objects followed one by one at a time: one for each 8 KB of heap. The rest are summed. */
  static final int MAX_FOLLOWED =
      (int) Math.max(4096, Math.min(65_536, Runtime.getRuntime().maxMemory() >> 13));

  private static final int WAKE_EVERY = 512;

  final PoolRecord overflow = new PoolRecord(null, Origin.OTHER);
  final AtomicInteger overflowed = new AtomicInteger();

  private final WeakTable<PoolRecord> followed = new WeakTable<>(4096);

  /** Some of the followed ones again, two loads nearer. */
  private static final @Nullable PoolRecord[] NEARBY = new PoolRecord[1024];

  private final WeakTable<Unfollowed> unfollowed = new WeakTable<>(8192);
  private final ConcurrentLinkedQueue<PoolRecord> fresh = new ConcurrentLinkedQueue<>();
  private final Handover handover;
  private final int fullDepth;

  Pools(Handover handover, int fullDepth) {
    this.handover = handover;
    this.fullDepth = fullDepth;
    fresh.add(overflow);
  }

  /** Null for a pool that is left alone. */
  @Nullable PoolRecord recordOf(Object pool) {
    int slot = System.identityHashCode(pool) & (NEARBY.length - 1);
    PoolRecord record = NEARBY[slot];
    return record != null && record.get() == pool ? record : lookUp(pool, slot);
  }

  @Nullable PoolRecord followed(Object pool) {
    return followed.find(pool);
  }

  private @Nullable PoolRecord lookUp(Object pool, int slot) {
    PoolRecord record = followed.find(pool);
    if (record == null) {
      return firstSight(pool, false);
    }
    if (NEARBY[slot] == null) {
      NEARBY[slot] = record;
    }
    return record;
  }

  @Nullable PoolRecord firstSight(Object pool, boolean justMade) {
    Unfollowed known = justMade ? null : unfollowed.find(pool);
    if (known != null) {
      return known.origin.equals(Origin.OTHER)
          ? overflow
          : follow(pool, new PoolRecord(pool, known.origin));
    }
    PoolAdapter adapter = Adapters.of(pool);
    if (adapter == null) {
      return null;
    }
    if (followed.size() >= MAX_FOLLOWED) {
      unfollowed.addIfAbsent(pool, new Unfollowed(pool, Origin.OTHER));
      if (overflowed.incrementAndGet() % WAKE_EVERY == 0) {
        handover.wake();
      }
      return overflow;
    }
    PoolRecord made =
        new PoolRecord(pool, adapter, justMade ? Frames.callerOf(pool) : null, fullDepth);
    made.harvest.olderThanAgent = !justMade;
    made.adopting = !justMade;
    PoolRecord record = follow(pool, made);
    if (record == made && !justMade) {
      Map<Thread, Boolean> threads = adapter.workers(pool);
      String threadName =
          threads.isEmpty()
              ? adapter.threadName(pool)
              : ThreadNames.asMade(threads.keySet(), pool, adapter.threadFactory(pool));
      if (threadName != null) {
        record.nameAfter(threadName);
      }
      adoptWorkers(record, threads);
      record.adopting = false;
    }
    return record;
  }

  private PoolRecord follow(Object pool, PoolRecord made) {
    PoolRecord record = followed.addIfAbsent(pool, made);
    if (record == made && !HookProbe.owns(pool)) {
      fresh.add(made);
      if (made.id % WAKE_EVERY == 0) {
        handover.wake();
      }
    }
    return record;
  }

  /** A worker that reaches a hook first makes its own record, and this one is dropped. */
  private void adoptWorkers(PoolRecord record, Map<Thread, Boolean> threads) {
    for (Map.Entry<Thread, Boolean> thread : threads.entrySet()) {
      WorkerRecord worker = new WorkerRecord(thread.getKey(), record);
      worker.inOldGetTask = !thread.getValue();
      if (thread.getValue()) {
        worker.anonymous = true;
        worker.begin(record.lane(TaskType.OTHER), false, 0, 0);
      }
      Workers.addIfAbsent(worker);
    }
  }

  /** Returns false if there is none. A record stays here if the taker runs out of heap. */
  boolean passFresh(Consumer<PoolRecord> taker) {
    PoolRecord record = fresh.peek();
    if (record != null) {
      taker.accept(record);
      fresh.remove();
    }
    return record != null;
  }

  void forEachFollowed(Consumer<PoolRecord> taker) {
    followed.sweep(
        record -> {
          Object pool = record.get();
          if (pool == null || !HookProbe.owns(pool)) {
            taker.accept(record);
          }
          return false;
        });
  }

  /** A terminated pool can still reject tasks. Its name is all that is needed for that. */
  void unfollow(PoolRecord record) {
    Object pool = record.get();
    if (pool != null && record.isNamed()) {
      unfollowed.addIfAbsent(pool, new Unfollowed(pool, record.origin()));
    }
    followed.remove(record);
    dropFromNearby(record);
  }

  /** Again before the record is let go, since a hook may have put it back meanwhile. */
  void dropFromNearby(PoolRecord record) {
    int slot = record.keyHash() & (NEARBY.length - 1);
    if (NEARBY[slot] == record) {
      NEARBY[slot] = null;
    }
  }

  void sweep() {
    unfollowed.sweep();
  }

  private static final class Unfollowed extends WeakTable.Entry {
    final Origin origin;

    Unfollowed(Object pool, Origin origin) {
      super(pool);
      this.origin = origin;
    }
  }
}
