package io.poolscope.record;

import io.poolscope.bootstrap.ThreadLocalHooks;
import io.poolscope.pool.Threads;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/**
 * Finds a thread's record by its id. A ThreadLocal would leave an entry in each of the host's
 * threads, and pin the agent after a detach. Buckets are never changed, only swapped. They are
 * static, so that the compiler knows their address and length; each start of the agent has classes
 * of its own.
 */
final class Workers {
  /** Workers share a slot here exactly when they share a byte there. */
  private static final int SLOTS = ThreadLocalHooks.SLOTS;

  private static final AtomicReferenceArray<WorkerRecord @Nullable []> BUCKETS =
      new AtomicReferenceArray<>(SLOTS);

  /**
   * The first of each bucket, two loads nearer. A stale entry is another thread's, and its id says
   * so.
   */
  private static final @Nullable WorkerRecord[] FIRSTS = new WorkerRecord[SLOTS];

  private Workers() {}

  static @Nullable WorkerRecord current() {
    long id = Threads.idOf(Thread.currentThread());
    WorkerRecord first = FIRSTS[slot(id)];
    return first != null && first.threadId == id ? first : find(BUCKETS.get(slot(id)), id);
  }

  static boolean sharesSlot(WorkerRecord worker) {
    WorkerRecord[] bucket = BUCKETS.get(slot(worker.threadId));
    return bucket != null && bucket.length > 1;
  }

  /** Returns the record that the thread has afterwards. */
  static WorkerRecord addIfAbsent(WorkerRecord worker) {
    WorkerRecord present = find(BUCKETS.get(slot(worker.threadId)), worker.threadId);
    if (present != null) {
      return present;
    }
    // The collector's list first: one that is only in the table would count unseen for good.
    worker.pool.workers.add(worker);
    try {
      present = insert(worker);
      return present;
    } finally {
      if (present != worker) {
        worker.pool.workers.remove(worker);
      }
    }
  }

  private static WorkerRecord insert(WorkerRecord worker) {
    while (true) {
      WorkerRecord[] bucket = BUCKETS.get(slot(worker.threadId));
      WorkerRecord present = find(bucket, worker.threadId);
      if (present != null) {
        return present;
      }
      WorkerRecord[] longer =
          bucket == null ? new WorkerRecord[1] : Arrays.copyOf(bucket, bucket.length + 1);
      longer[longer.length - 1] = worker;
      if (BUCKETS.compareAndSet(slot(worker.threadId), bucket, longer)) {
        if (bucket == null) {
          FIRSTS[slot(worker.threadId)] = worker;
        }
        worker.pool.workersStarted.incrementAndGet();
        worker.pool.liveWorkers.incrementAndGet();
        return worker;
      }
    }
  }

  static void end(WorkerRecord worker) {
    WorkerRecord[] bucket;
    List<WorkerRecord> rest = new ArrayList<>();
    do {
      bucket = BUCKETS.get(slot(worker.threadId));
      rest.clear();
      if (bucket != null) {
        Collections.addAll(rest, bucket);
      }
      rest.remove(worker);
    } while (!BUCKETS.compareAndSet(
        slot(worker.threadId), bucket, rest.isEmpty() ? null : rest.toArray(new WorkerRecord[0])));
    if (FIRSTS[slot(worker.threadId)] == worker) {
      FIRSTS[slot(worker.threadId)] = null;
    }
    worker.pool.liveWorkers.decrementAndGet();
    worker.ended = true;
  }

  private static int slot(long id) {
    return (int) id & (SLOTS - 1);
  }

  private static @Nullable WorkerRecord find(WorkerRecord @Nullable [] bucket, long id) {
    for (int i = 0; bucket != null && i < bucket.length; i++) {
      if (bucket[i].threadId == id) {
        return bucket[i];
      }
    }
    return null;
  }
}
