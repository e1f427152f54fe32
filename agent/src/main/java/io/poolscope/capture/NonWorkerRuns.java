package io.poolscope.capture;

import io.poolscope.jvm.Threads;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/**
 * The runs in progress that have no worker, found by their thread's id. Each takes one small entry
 * while it lasts, and counts in its type's shared counters, so that nothing is left for the
 * collector to walk.
 */
public final class NonWorkerRuns {
  private static final int BUCKETS = 65_536;

  // Made on first use: most programs have none. Buckets are never changed, only swapped.
  private final AtomicReference<@Nullable AtomicReferenceArray<NonWorkerRun @Nullable []>> runs =
      new AtomicReference<>();

  NonWorkerRuns() {}

  /** The innermost run of this thread. */
  public @Nullable NonWorkerRun current() {
    AtomicReferenceArray<NonWorkerRun @Nullable []> buckets = runs.get();
    if (buckets == null) {
      return null;
    }
    long id = Threads.idOf(Thread.currentThread());
    NonWorkerRun[] bucket = buckets.get(slot(id));
    for (int i = bucket == null ? -1 : bucket.length - 1; bucket != null && i >= 0; i--) {
      if (bucket[i].threadId == id) {
        return bucket[i];
      }
    }
    return null;
  }

  /** For the current thread, or for one that has yet to start. */
  public NonWorkerRun expect(Thread thread, Object task, TaskTypeCounters type, long stamp) {
    NonWorkerRun run = new NonWorkerRun(thread, task, type, stamp);
    while (true) {
      NonWorkerRun[] bucket = buckets().get(slot(run.threadId));
      NonWorkerRun[] longer =
          bucket == null ? new NonWorkerRun[1] : Arrays.copyOf(bucket, bucket.length + 1);
      longer[longer.length - 1] = run;
      if (buckets().compareAndSet(slot(run.threadId), bucket, longer)) {
        return run;
      }
    }
  }

  /** Returns false if it had been forgotten already. */
  public boolean forget(NonWorkerRun run) {
    while (true) {
      NonWorkerRun[] bucket = buckets().get(slot(run.threadId));
      int at = bucket == null ? -1 : Arrays.asList(bucket).indexOf(run);
      if (bucket == null || at < 0) {
        return false;
      }
      NonWorkerRun[] rest = null;
      if (bucket.length > 1) {
        rest = Arrays.copyOf(bucket, bucket.length - 1);
        System.arraycopy(bucket, at + 1, rest, at, rest.length - at);
      }
      if (buckets().compareAndSet(slot(run.threadId), bucket, rest)) {
        return true;
      }
    }
  }

  void end(NonWorkerRun run) {
    if (forget(run)) {
      run.finish();
    }
  }

  private AtomicReferenceArray<NonWorkerRun @Nullable []> buckets() {
    AtomicReferenceArray<NonWorkerRun @Nullable []> buckets;
    while ((buckets = runs.get()) == null) {
      runs.compareAndSet(null, new AtomicReferenceArray<>(BUCKETS));
    }
    return buckets;
  }

  private static int slot(long id) {
    return (int) id & (BUCKETS - 1);
  }
}
