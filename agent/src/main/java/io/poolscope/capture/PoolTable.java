package io.poolscope.capture;

import io.poolscope.jvm.Frames;
import io.poolscope.jvm.WeakTable;
import io.poolscope.model.PoolOrigin;
import io.poolscope.pool.PoolAdapter;
import io.poolscope.pool.PoolAdapters;
import io.poolscope.pool.ThreadNames;
import io.poolscope.task.TaskType;
import java.util.Map;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Finds the record of a pool object, and makes it on first sight. */
public final class PoolTable {
  /** Pool objects followed one by one at a time: one for each 8 KB of heap. The rest are summed. */
  public static final int MAX_FOLLOWED =
      (int) Math.max(4096, Math.min(65_536, Runtime.getRuntime().maxMemory() >> 13));

  private static final int WAKE_EVERY = 512;

  public final PoolCapture overflow = new PoolCapture(null, PoolOrigin.OTHER);
  public final AtomicInteger overflowed = new AtomicInteger();

  private final WeakTable<PoolCapture> followed = new WeakTable<>(4096);

  /** Some of the followed ones again, two loads nearer. */
  private static final @Nullable PoolCapture[] NEARBY = new PoolCapture[1024];

  private final WeakTable<Unfollowed> unfollowed = new WeakTable<>(8192);
  private final ConcurrentLinkedQueue<PoolCapture> fresh = new ConcurrentLinkedQueue<>();
  private final TimingHandover handover;
  private final int fullDepth;

  public PoolTable(TimingHandover handover, int fullDepth) {
    this.handover = handover;
    this.fullDepth = fullDepth;
    fresh.add(overflow);
  }

  /** Null for a pool that is left alone. */
  public @Nullable PoolCapture recordOf(Object pool) {
    int slot = System.identityHashCode(pool) & (NEARBY.length - 1);
    PoolCapture capture = NEARBY[slot];
    return capture != null && capture.get() == pool ? capture : lookUp(pool, slot);
  }

  @Nullable PoolCapture followed(Object pool) {
    return followed.find(pool);
  }

  private @Nullable PoolCapture lookUp(Object pool, int slot) {
    PoolCapture capture = followed.find(pool);
    if (capture == null) {
      return firstSight(pool, false);
    }
    if (NEARBY[slot] == null) {
      NEARBY[slot] = capture;
    }
    return capture;
  }

  @Nullable PoolCapture firstSight(Object pool, boolean justMade) {
    Unfollowed known = justMade ? null : unfollowed.find(pool);
    if (known != null) {
      return known.origin.equals(PoolOrigin.OTHER)
          ? overflow
          : follow(pool, new PoolCapture(pool, known.origin));
    }
    PoolAdapter adapter = PoolAdapters.of(pool);
    if (adapter == null) {
      return null;
    }
    if (followed.size() >= MAX_FOLLOWED) {
      unfollowed.addIfAbsent(pool, new Unfollowed(pool, PoolOrigin.OTHER));
      if (overflowed.incrementAndGet() % WAKE_EVERY == 0) {
        handover.wake();
      }
      return overflow;
    }
    PoolCapture made =
        new PoolCapture(pool, adapter, justMade ? Frames.callerOf(pool) : null, fullDepth);
    made.harvest.olderThanAgent = !justMade;
    made.adopting = !justMade;
    PoolCapture capture = follow(pool, made);
    if (capture == made && !justMade) {
      Map<Thread, Boolean> threads = adapter.workers(pool);
      String threadName =
          threads.isEmpty()
              ? adapter.threadName(pool)
              : ThreadNames.asMade(threads.keySet(), pool, adapter.threadFactory(pool));
      if (threadName != null) {
        capture.nameAfter(threadName);
      }
      adoptWorkers(capture, threads);
      capture.adopting = false;
    }
    return capture;
  }

  private PoolCapture follow(Object pool, PoolCapture made) {
    PoolCapture capture = followed.addIfAbsent(pool, made);
    if (capture == made && !HookProbe.owns(pool)) {
      fresh.add(made);
      if (made.id % WAKE_EVERY == 0) {
        handover.wake();
      }
    }
    return capture;
  }

  /** A worker that reaches a hook first makes its own record, and this one is dropped. */
  private void adoptWorkers(PoolCapture capture, Map<Thread, Boolean> threads) {
    for (Map.Entry<Thread, Boolean> thread : threads.entrySet()) {
      WorkerCapture worker = new WorkerCapture(thread.getKey(), capture);
      worker.inOldGetTask = !thread.getValue();
      if (thread.getValue()) {
        worker.anonymous = true;
        worker.begin(capture.lane(TaskType.OTHER), false, 0, 0);
      }
      WorkerTable.addIfAbsent(worker);
    }
  }

  /** Returns false if there is none. A record stays here if the taker runs out of heap. */
  public boolean passFresh(Consumer<PoolCapture> taker) {
    PoolCapture capture = fresh.peek();
    if (capture != null) {
      taker.accept(capture);
      fresh.remove();
    }
    return capture != null;
  }

  public void forEachFollowed(Consumer<PoolCapture> taker) {
    followed.sweep(
        capture -> {
          Object pool = capture.get();
          if (pool == null || !HookProbe.owns(pool)) {
            taker.accept(capture);
          }
          return false;
        });
  }

  /** A terminated pool can still reject tasks. Its name is all that is needed for that. */
  public void unfollow(PoolCapture capture) {
    Object pool = capture.get();
    if (pool != null && capture.isNamed()) {
      unfollowed.addIfAbsent(pool, new Unfollowed(pool, capture.origin()));
    }
    followed.remove(capture);
    dropFromNearby(capture);
  }

  /** Again before the record is let go, since a hook may have put it back meanwhile. */
  public void dropFromNearby(PoolCapture capture) {
    int slot = capture.keyHash() & (NEARBY.length - 1);
    if (NEARBY[slot] == capture) {
      NEARBY[slot] = null;
    }
  }

  public void sweep() {
    unfollowed.sweep();
  }

  private static final class Unfollowed extends WeakTable.Entry {
    final PoolOrigin origin;

    Unfollowed(Object pool, PoolOrigin origin) {
      super(pool);
      this.origin = origin;
    }
  }
}
