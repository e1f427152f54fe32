package io.poolscope.capture;

import static java.util.Objects.requireNonNull;

import io.poolscope.jvm.WeakTable;
import io.poolscope.memory.Store;
import io.poolscope.model.PoolOrigin;
import io.poolscope.model.PoolSnapshot;
import io.poolscope.pool.PoolAdapter;
import io.poolscope.pool.ThreadNames;
import io.poolscope.task.TaskType;
import java.util.Map;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Finds the capture of a pool object, and makes it on first sight. */
public final class PoolTable {
  /** Pool objects followed one by one at a time. The rest are summed. */
  public static final int MAX_FOLLOWED = 65_536;

  private static final int WAKE_EVERY = 256;
  private static final int UNFOLLOWED_BYTES = 64;

  /** Some of the followed ones again, two loads nearer. Racy: an entry names its pool. */
  private static final @Nullable PoolCapture[] CACHE = new PoolCapture[1024];

  public final PoolCapture overflow;

  private final CaptureContext context;
  private final WeakTable<PoolCapture> followed = new WeakTable<>(4096);
  private final WeakTable<Unfollowed> unfollowed =
      new WeakTable<>(8192, Store.UNFOLLOWED_POOLS, UNFOLLOWED_BYTES);

  /** Those that the collector has yet to hear of. */
  private final ConcurrentLinkedQueue<PoolCapture> fresh = new ConcurrentLinkedQueue<>();

  private final TaskRelease release = new TaskRelease();
  private final AtomicInteger overflowed = new AtomicInteger();
  private volatile int followedAtOverflow;

  PoolTable(CaptureContext context) {
    this.context = context;
    this.overflow = new PoolCapture(context, null, PoolOrigin.OTHER);
    fresh.add(overflow);
  }

  /** Null for a pool that is left alone. */
  public @Nullable PoolCapture captureOf(Object pool) {
    int slot = System.identityHashCode(pool) & (CACHE.length - 1);
    PoolCapture capture = CACHE[slot];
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
    if (CACHE[slot] == null) {
      CACHE[slot] = capture;
    }
    return capture;
  }

  @Nullable PoolCapture firstSight(Object pool, boolean justMade) {
    Unfollowed known = justMade ? null : unfollowed.find(pool);
    if (known != null) {
      return known.origin.equals(PoolOrigin.OTHER)
          ? overflow
          : follow(pool, new PoolCapture(context, pool, known.origin));
    }
    PoolAdapter adapter = context.catalog.adapterOf(pool);
    if (adapter == null) {
      return null;
    }
    PoolCapture made = new PoolCapture(context, pool, adapter, justMade);
    PoolCapture capture = follow(pool, made);
    if (capture == made && made.adopting) {
      adoptWorkers(capture, pool, adapter);
    }
    return capture;
  }

  private PoolCapture follow(Object pool, PoolCapture made) {
    if (followed.size() >= MAX_FOLLOWED || !made.reserveMemory()) {
      return sumUnderOther(pool);
    }
    PoolCapture capture = null;
    try {
      capture = requireNonNull(followed.addIfAbsent(pool, made));
    } finally {
      if (capture != made) {
        made.memory.close();
      }
    }
    if (capture == made && !HookProbe.owns(pool)) {
      fresh.add(made);
      if (made.id % WAKE_EVERY == 0) {
        context.collector.wake();
      }
    }
    return capture;
  }

  private PoolCapture sumUnderOther(Object pool) {
    PoolCapture present = followed.find(pool);
    if (present != null) {
      return present;
    }
    Unfollowed note = new Unfollowed(pool, PoolOrigin.OTHER);
    if (unfollowed.addIfAbsent(pool, note) == note) {
      followedAtOverflow = followed.size();
      if (overflowed.incrementAndGet() % WAKE_EVERY == 1) {
        context.collector.wake();
      }
    }
    return overflow;
  }

  /** A worker that reaches a hook first makes its own capture, and this one is dropped. */
  private static void adoptWorkers(PoolCapture capture, Object pool, PoolAdapter adapter) {
    Map<Thread, Boolean> threads = adapter.workers(pool);
    String threadName =
        threads.isEmpty()
            ? adapter.threadName(pool)
            : ThreadNames.asMade(threads.keySet(), pool, adapter.threadFactory(pool));
    if (threadName != null) {
      capture.naming.nameAfter(threadName);
    }
    for (Map.Entry<Thread, Boolean> thread : threads.entrySet()) {
      WorkerCapture worker = new WorkerCapture(thread.getKey(), capture);
      worker.inOldGetTask = !thread.getValue();
      if (thread.getValue()) {
        worker.anonymous = true;
        worker.begin(capture.types.of(TaskType.OTHER));
      }
      WorkerTable.addIfAbsent(worker);
    }
    capture.adopting = false;
  }

  /** Returns false if there is none. A capture stays here if the taker runs out of heap. */
  public boolean passFresh(Consumer<PoolCapture> taker) {
    PoolCapture capture = fresh.peek();
    if (capture != null) {
      taker.accept(capture);
      fresh.remove();
    }
    return capture != null;
  }

  /**
   * Once a second, and never from a hook. Afterwards no task that has a stamp by now is held
   * strongly. It works in a full heap too, which those tasks may be the cause of.
   */
  public synchronized void releaseTasks() {
    release.hasHeap = true;
    followed.sweep(release);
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
    if (pool != null && capture.naming.isSettled()) {
      unfollowed.addIfAbsent(pool, new Unfollowed(pool, capture.naming.origin()));
    }
    followed.remove(capture);
    uncache(capture);
  }

  /**
   * Some time after {@link #unfollow}, since a hook may have found the capture just before that.
   */
  public void forget(PoolCapture capture) {
    uncache(capture);
    capture.close();
  }

  private static void uncache(PoolCapture capture) {
    int slot = capture.keyHash() & (CACHE.length - 1);
    if (CACHE[slot] == capture) {
      CACHE[slot] = null;
    }
  }

  public void sweep() {
    unfollowed.sweep();
  }

  /** A sentence if pools had to be summed. */
  @Nullable String problem() {
    return overflowed.get() == 0
        ? null
        : overflowed.get()
            + " pools were made while "
            + followedAtOverflow
            + " others were in use; their tasks are summed under "
            + PoolSnapshot.OTHER
            + ".";
  }

  private static final class TaskRelease implements Predicate<PoolCapture> {
    boolean hasHeap;

    @Override
    public boolean test(PoolCapture capture) {
      try {
        if (hasHeap) {
          capture.releaseTasks();
        }
      } catch (OutOfMemoryError noHeap) {
        hasHeap = false;
      }
      if (!hasHeap) {
        capture.dropStamps();
      }
      return false;
    }
  }

  private static final class Unfollowed extends WeakTable.Entry {
    final PoolOrigin origin;

    Unfollowed(Object pool, PoolOrigin origin) {
      super(pool);
      this.origin = origin;
    }
  }
}
