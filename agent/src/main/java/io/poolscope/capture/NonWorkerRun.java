package io.poolscope.capture;

import io.poolscope.capture.delta.PackedTimings;
import io.poolscope.capture.timing.Stamp;
import io.poolscope.jvm.Threads;
import org.jspecify.annotations.Nullable;

/**
 * One run that has no {@link WorkerCapture}: on a thread made for it, on a thread that helps a pool
 * while it waits, or inside another run. Once the thread has started, only it writes here.
 */
public final class NonWorkerRun {
  /** Tells a submitted task from those that it forks. */
  public int taskHash;

  final long threadId;
  final TaskTypeCounters type;

  /** Null in a JVM that runs no tests. */
  final TestTracker.@Nullable Assignment assignment;

  /** {@link Stamp#NONE} if the run is not timed. */
  private final long stamp;

  private boolean started;
  private boolean failed;
  private long startNanos;

  NonWorkerRun(Thread thread, Object task, TaskTypeCounters type, long stamp) {
    this.assignment = type.pool.context.assignmentOf(task);
    this.threadId = Threads.idOf(thread);
    this.type = type;
    this.stamp = stamp;
  }

  /** Returns false if it had begun already. */
  public boolean begin() {
    if (started) {
      return false;
    }
    started = true;
    if (stamp != Stamp.NONE) {
      startNanos = System.nanoTime();
      type.noteTimedRun();
    }
    return true;
  }

  void finish() {
    type.countCompleted();
    if (stamp != Stamp.NONE) {
      int shift = Stamp.shift(stamp);
      type.pool.timings.add(
          PackedTimings.waitOf(type.index, shift, Stamp.nanosUntil(stamp, startNanos)),
          PackedTimings.runOf(type.index, shift, System.nanoTime() - startNanos));
    }
  }

  /** A task fails once, however many of its stages do. */
  void countFailure() {
    if (!failed) {
      failed = true;
      type.countFailed();
    }
  }
}
