package io.poolscope.capture;

import io.poolscope.bootstrap.ThreadLocalHooks;
import io.poolscope.jvm.Threads;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/**
 * Finds a thread's capture by its id. A ThreadLocal would leave an entry in each of the host's
 * threads, and pin the agent after a detach. Buckets are never changed, only swapped. They are
 * static, so that the compiler knows their address and length; each start of the agent has classes
 * of its own.
 */
public final class WorkerTable {
  /** Workers share a slot here exactly when they share a byte there. */
  private static final int SLOTS = ThreadLocalHooks.SLOTS;

  private static final AtomicReferenceArray<WorkerCapture @Nullable []> BUCKETS =
      new AtomicReferenceArray<>(SLOTS);

  /**
   * The first of each bucket, two loads nearer. A stale entry is another thread's or has ended, and
   * says so.
   */
  private static final @Nullable WorkerCapture[] FIRSTS = new WorkerCapture[SLOTS];

  private WorkerTable() {}

  public static @Nullable WorkerCapture current() {
    long id = Threads.idOf(Thread.currentThread());
    WorkerCapture first = FIRSTS[slot(id)];
    return first != null && first.threadId == id && !first.ended
        ? first
        : find(BUCKETS.get(slot(id)), id);
  }

  public static @Nullable WorkerCapture of(long threadId) {
    return find(BUCKETS.get(slot(threadId)), threadId);
  }

  static boolean sharesSlot(WorkerCapture worker) {
    WorkerCapture[] bucket = BUCKETS.get(slot(worker.threadId));
    return bucket != null && bucket.length > 1;
  }

  /** Returns the capture that the thread has afterwards. */
  static WorkerCapture addIfAbsent(WorkerCapture worker) {
    WorkerCapture present = find(BUCKETS.get(slot(worker.threadId)), worker.threadId);
    if (present != null) {
      return present;
    }
    // The collector's list first: one that is only in the table would count unseen for good.
    worker.pool.workers.all.add(worker);
    try {
      present = insert(worker);
      return present;
    } finally {
      if (present != worker) {
        worker.pool.workers.all.remove(worker);
      }
    }
  }

  private static WorkerCapture insert(WorkerCapture worker) {
    while (true) {
      WorkerCapture[] bucket = BUCKETS.get(slot(worker.threadId));
      WorkerCapture present = find(bucket, worker.threadId);
      if (present != null) {
        return present;
      }
      WorkerCapture[] longer =
          bucket == null ? new WorkerCapture[1] : Arrays.copyOf(bucket, bucket.length + 1);
      longer[longer.length - 1] = worker;
      if (BUCKETS.compareAndSet(slot(worker.threadId), bucket, longer)) {
        if (bucket == null) {
          FIRSTS[slot(worker.threadId)] = worker;
        }
        worker.pool.workers.started.incrementAndGet();
        worker.pool.workers.live.incrementAndGet();
        return worker;
      }
    }
  }

  static void end(WorkerCapture worker) {
    WorkerCapture[] bucket;
    List<WorkerCapture> rest = new ArrayList<>();
    do {
      bucket = BUCKETS.get(slot(worker.threadId));
      rest.clear();
      if (bucket != null) {
        Collections.addAll(rest, bucket);
      }
      // The worker and the collector can both come to end it.
      if (!rest.remove(worker)) {
        return;
      }
    } while (!BUCKETS.compareAndSet(
        slot(worker.threadId), bucket, rest.isEmpty() ? null : rest.toArray(new WorkerCapture[0])));
    if (FIRSTS[slot(worker.threadId)] == worker) {
      FIRSTS[slot(worker.threadId)] = null;
    }
    worker.pool.workers.live.decrementAndGet();
    worker.ended = true;
  }

  private static int slot(long id) {
    return (int) id & (SLOTS - 1);
  }

  private static @Nullable WorkerCapture find(WorkerCapture @Nullable [] bucket, long id) {
    for (int i = 0; bucket != null && i < bucket.length; i++) {
      if (bucket[i].threadId == id) {
        return bucket[i];
      }
    }
    return null;
  }
}
