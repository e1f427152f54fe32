package io.poolscope.aggregate;

import io.poolscope.capture.PoolCapture;
import io.poolscope.capture.WorkerCapture;
import io.poolscope.jvm.Threads;
import io.poolscope.model.WorkerSnapshot;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** The workers of a row, and what each runs now. */
final class WorkerSnapshots {
  /** Workers listed for a row. All of them are counted. */
  private static final int MAX_SHOWN = 5000;

  final List<WorkerSnapshot> workers = new ArrayList<>();
  boolean keepsJvmAlive;

  WorkerSnapshots(Row row, long now) {
    for (PoolCapture capture : row.records) {
      for (WorkerCapture worker : capture.workers) {
        Thread thread = worker.thread.get();
        // As of the collection, so that every worker that it counted as busy is listed.
        boolean counted = (worker.runSeen & 1) == 1 || !worker.ended;
        if (thread != null && counted && workers.size() < MAX_SHOWN) {
          keepsJvmAlive |= !thread.isDaemon();
          workers.add(snapshot(row, worker, thread, now));
        }
      }
    }
  }

  private static WorkerSnapshot snapshot(Row row, WorkerCapture worker, Thread thread, long now) {
    if ((worker.runSeen & 1) == 0) {
      return new WorkerSnapshot(
          worker.threadId,
          thread.getName(),
          Threads.stateOf(thread),
          false,
          null,
          worker.runSeen,
          null,
          false);
    }
    boolean timed = worker.timed;
    long age = Math.max(0, now - (timed ? worker.startNanos : worker.runSeenNanos));
    String task = worker.anonymous ? null : row.typeRow(worker.currentLane()).name;
    if (!worker.isStillInRunSeen()) {
      // The type may be of a later run than the age. Whichever runs now has only just begun.
      age = 0;
      timed = false;
    }
    return new WorkerSnapshot(
        worker.threadId,
        thread.getName(),
        Threads.stateOf(thread),
        true,
        task,
        worker.runSeen,
        TimeUnit.NANOSECONDS.toMillis(age),
        !timed);
  }
}
