package io.poolscope.record;

import io.poolscope.pool.HotFields;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/**
 * Finds a thread's record by its id. A ThreadLocal would leave an entry in each of the host's
 * threads, and pin the agent after a detach. Buckets are never changed, only swapped.
 */
final class Workers {
  private static final int BUCKETS = 4096;

  private final AtomicReferenceArray<WorkerRecord @Nullable []> buckets =
      new AtomicReferenceArray<>(BUCKETS);

  /**
   * The first of each bucket, two loads nearer. A stale entry is another thread's, and its id says
   * so.
   */
  private final @Nullable WorkerRecord[] firsts = new WorkerRecord[BUCKETS];

  @Nullable WorkerRecord current() {
    long id = HotFields.idOf(Thread.currentThread());
    WorkerRecord first = firsts[slot(id)];
    return first != null && first.threadId == id ? first : find(buckets.get(slot(id)), id);
  }

  /** Returns the record that the thread has afterwards. */
  WorkerRecord addIfAbsent(WorkerRecord worker) {
    while (true) {
      WorkerRecord[] bucket = buckets.get(slot(worker.threadId));
      WorkerRecord present = find(bucket, worker.threadId);
      if (present != null) {
        return present;
      }
      WorkerRecord[] longer =
          bucket == null ? new WorkerRecord[1] : Arrays.copyOf(bucket, bucket.length + 1);
      longer[longer.length - 1] = worker;
      if (buckets.compareAndSet(slot(worker.threadId), bucket, longer)) {
        if (bucket == null) {
          firsts[slot(worker.threadId)] = worker;
        }
        worker.pool.workers.add(worker);
        worker.pool.workersStarted.incrementAndGet();
        worker.pool.liveWorkers.incrementAndGet();
        return worker;
      }
    }
  }

  void end(WorkerRecord worker) {
    WorkerRecord[] bucket;
    List<WorkerRecord> rest = new ArrayList<>();
    do {
      bucket = buckets.get(slot(worker.threadId));
      rest.clear();
      if (bucket != null) {
        Collections.addAll(rest, bucket);
      }
      rest.remove(worker);
    } while (!buckets.compareAndSet(
        slot(worker.threadId), bucket, rest.isEmpty() ? null : rest.toArray(new WorkerRecord[0])));
    if (firsts[slot(worker.threadId)] == worker) {
      firsts[slot(worker.threadId)] = null;
    }
    worker.pool.liveWorkers.decrementAndGet();
    worker.ended = true;
  }

  private static int slot(long id) {
    return (int) id & (BUCKETS - 1);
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
