package io.poolscope.capture;

import io.poolscope.capture.delta.WorkerState;
import io.poolscope.jvm.Threads;
import java.util.Arrays;
import java.util.List;

/** How far the collector has read one worker. */
final class WorkerCursor {
  private final WorkerCapture worker;
  private int[] completed = {};
  private int run;
  private long runSeenNanos;

  @SuppressWarnings("UnusedVariable") // Written for the order that it gives.
  private volatile boolean fence;

  WorkerCursor(WorkerCapture worker) {
    this.worker = worker;
  }

  /** Adds what it has completed since the last call to the cursors of the types that are known. */
  void addCompletedTo(List<TaskTypeCursor> types) {
    int[] counts = worker.completed;
    if (completed.length < counts.length) {
      completed = Arrays.copyOf(completed, counts.length);
    }
    for (int i = 0; i < Math.min(counts.length, types.size()); i++) {
      // Negative only while the worker is still copying into a longer array.
      int more = counts[i] - completed[i];
      if (more > 0) {
        completed[i] += more;
        types.get(i).completedByWorkers += more;
      }
    }
  }

  /** Notes which run it is in, and returns whether that is of a task. */
  boolean readRun(long now) {
    int latest = worker.run;
    if (latest != run) {
      run = latest;
      runSeenNanos = now;
    }
    if ((run & 1) == 0 && worker.goesStraightOn) {
      worker.goesStraightOn = false;
    }
    return (run & 1) == 1;
  }

  /** As of {@link #readRun}. */
  WorkerState state(Thread thread, long now) {
    boolean busy = (run & 1) == 1;
    boolean timed = worker.timed;
    long age = Math.max(0, now - (timed ? worker.startNanos : runSeenNanos));
    int type = busy && !worker.anonymous ? worker.type : -1;
    // A volatile write, so that those reads cannot come after the next.
    fence = true;
    // Else the type may be of a later run than the age. Whichever runs now has only just begun.
    boolean isSameRun = worker.run == run;
    return new WorkerState(
        worker.threadId,
        thread.getName(),
        Threads.stateOf(thread),
        thread.isDaemon(),
        run,
        type,
        isSameRun ? age : 0,
        busy && !(timed && isSameRun));
  }
}
