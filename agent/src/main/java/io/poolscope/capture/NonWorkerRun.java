package io.poolscope.capture;

import io.poolscope.jvm.Threads;
import org.jspecify.annotations.Nullable;

/**
 * One run that has no worker record: on a thread made for it, on a thread that helps a fork-join
 * pool while it waits, or inside another run. Once the thread has started, only it writes here.
 */
public final class NonWorkerRun {
  final long threadId;
  final PoolCapture pool;
  final TaskTypeCounters lane;

  /** Null if the run is not timed. */
  final @Nullable Stamp stamp;

  public int taskHash;
  boolean started;
  boolean failed;
  long startNanos;

  NonWorkerRun(Thread thread, PoolCapture pool, TaskTypeCounters lane, @Nullable Stamp stamp) {
    this.threadId = Threads.idOf(thread);
    this.pool = pool;
    this.lane = lane;
    this.stamp = stamp;
  }

  /** A task fails once, however many of its stages do. */
  void countFailure() {
    if (!failed) {
      failed = true;
      lane.counters.incrementAndGet(TaskTypeCounters.FAILED);
    }
  }
}
