package io.poolscope.capture;

import io.poolscope.jvm.Threads;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/**
 * The guest runs in progress, found by their thread's id. Each takes one small entry while it
 * lasts, and counts in its lane's shared counters, so that nothing is left for the collector to
 * walk.
 */
public final class NonWorkerRuns {
  private static final int BUCKETS = 65_536;

  private final TimingHandover handover;

  // Made on first use: most programs never have a guest. Buckets are never changed, only swapped.
  private final AtomicReference<@Nullable AtomicReferenceArray<NonWorkerRun @Nullable []>> runs =
      new AtomicReference<>();

  public NonWorkerRuns(TimingHandover handover) {
    this.handover = handover;
  }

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
  public NonWorkerRun expect(
      Thread thread, PoolCapture pool, TaskTypeCounters lane, @Nullable Stamp stamp) {
    NonWorkerRun run = new NonWorkerRun(thread, pool, lane, stamp);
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
  boolean forget(NonWorkerRun run) {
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

  public void begin(NonWorkerRun run) {
    run.started = true;
    if (run.stamp != null) {
      run.lane.noteTimed();
      run.startNanos = System.nanoTime();
    }
  }

  void end(NonWorkerRun run) {
    if (!forget(run)) {
      return;
    }
    run.lane.counters.incrementAndGet(TaskTypeCounters.FINISHED_BY_GUESTS);
    Stamp stamp = run.stamp;
    if (stamp != null) {
      sample(run, stamp.shift, run.startNanos - stamp.nanos, System.nanoTime() - run.startNanos);
    }
  }

  /** A chunk has one writer at a time: whoever has taken it out of its pool's record. */
  private void sample(NonWorkerRun run, int shift, long waitNanos, long runNanos) {
    TimingBuffer chunk = run.pool.guestSamples.getAndSet(null);
    chunk = chunk != null ? chunk : new TimingBuffer(run.pool, 2);
    // Every length is even, so the first of the two never fills it.
    chunk.add(run.lane.index, shift, true, waitNanos);
    chunk.add(run.lane.index, shift, false, runNanos);
    if (chunk.isFull()) {
      handover.add(chunk);
      chunk =
          new TimingBuffer(run.pool, Math.min(TimingBuffer.MAX_LENGTH, 4 * chunk.samples.length));
      run.pool.guestSamples.compareAndSet(null, chunk);
    } else if (!run.pool.guestSamples.compareAndSet(null, chunk)) {
      handover.add(chunk);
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
