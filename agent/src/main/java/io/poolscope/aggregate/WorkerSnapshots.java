package io.poolscope.aggregate;

import io.poolscope.capture.delta.WorkerCounts;
import io.poolscope.capture.delta.WorkerState;
import io.poolscope.model.WorkerSnapshot;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** The workers of a row, and what each runs now. */
final class WorkerSnapshots {
  final List<WorkerSnapshot> workers = new ArrayList<>();
  boolean keepsJvmAlive;

  WorkerSnapshots(Collection<PoolTotals> pools) {
    for (PoolTotals pool : pools) {
      for (WorkerState worker : pool.workers.listed) {
        keepsJvmAlive |= !worker.daemon;
        if (workers.size() < WorkerCounts.MAX_LISTED) {
          workers.add(snapshot(pool, worker));
        }
      }
    }
  }

  private static WorkerSnapshot snapshot(PoolTotals pool, WorkerState worker) {
    boolean busy = (worker.run & 1) == 1;
    return new WorkerSnapshot(
        worker.threadId,
        worker.thread,
        worker.state,
        busy,
        worker.type < 0 ? null : pool.typeRow(worker.type).name,
        worker.run,
        busy ? Long.valueOf(TimeUnit.NANOSECONDS.toMillis(worker.runningNanos)) : null,
        worker.runningAtLeast);
  }
}
