package io.poolscope.capture;

import io.poolscope.capture.delta.PackedTimings;
import io.poolscope.capture.delta.PoolCounts;
import io.poolscope.capture.delta.TypeCounts;
import io.poolscope.capture.delta.WorkerCounts;
import io.poolscope.capture.delta.WorkerState;
import io.poolscope.capture.timing.Arrivals;
import io.poolscope.capture.timing.SamplingRate;
import io.poolscope.jvm.Threads;
import io.poolscope.model.TaskCounts;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * The collector's way into one {@link PoolCapture}: counts and timings come out, and what to sample
 * goes in. One thread at a time uses it. Whatever it has read stays in its totals, so a call that
 * runs out of heap loses no count.
 */
public final class PoolCursor {
  private static final long FIRST_TASK_NANOS = TimeUnit.MINUTES.toNanos(1);

  private final PoolCapture pool;
  private final List<TaskTypeCursor> types = new ArrayList<>(0);
  private final Map<WorkerCapture, WorkerCursor> workers = new HashMap<>();
  private long workersEnded;

  public PoolCursor(PoolCapture pool) {
    this.pool = pool;
  }

  public boolean hasCounts() {
    return pool.types.all().length > 0;
  }

  public boolean wasShutDown() {
    return pool.wasShutDown;
  }

  /** Whether a hook has asked for a look since the last call. */
  public boolean takeActive() {
    boolean active = pool.active;
    if (active) {
      pool.active = false;
    }
    return active;
  }

  /** Much less work than {@link #read}, and it changes if anything that one would find has. */
  public long fingerprint() {
    long sum = pool.wasShutDown ? 1 : 0;
    for (TaskTypeCounters type : pool.types.all()) {
      sum += type.submitted();
    }
    for (WorkerCapture worker : pool.workers.all) {
      sum += worker.run + (worker.ended ? 2 : 1);
    }
    return sum;
  }

  /** The types are read last, so that they include every one that a worker or a timing names. */
  public PoolCounts read(long now) {
    List<PackedTimings> timings = new ArrayList<>();
    WorkerCounts workerCounts = readWorkers(timings, now);
    pool.timings.drainTo(timings);
    long toCoreWorker = pool.toCoreWorker.get();
    long toExtraWorker = pool.toExtraWorker.get();
    List<TypeCounts> typeCounts = new ArrayList<>();
    for (TaskTypeCounters type : knownTypes()) {
      TaskCounts counts = type.read(types.get(type.index));
      types.get(type.index).note(counts);
      typeCounts.add(new TypeCounts(type.type, counts, type.submittedAt, type.lateRun));
    }
    return new PoolCounts(
        typeCounts,
        timings,
        workerCounts,
        toCoreWorker,
        toExtraWorker,
        pool.unwantedRuns.get(),
        pool.stamps == null ? 0 : pool.stamps.longestQueue(),
        pool.lastRejection);
  }

  private WorkerCounts readWorkers(List<PackedTimings> timings, long now) {
    List<WorkerState> listed = new ArrayList<>();
    int busy = 0;
    for (Iterator<WorkerCapture> each = pool.workers.all.iterator(); each.hasNext(); ) {
      WorkerCapture worker = each.next();
      Thread thread = worker.thread.get();
      // Without its last hook, which came before the attach had made its capture or found no heap.
      if (!worker.ended && (thread == null || Threads.stateOf(thread) == Thread.State.TERMINATED)) {
        WorkerTable.end(worker);
      }
      boolean ended = worker.ended;
      WorkerCursor cursor = workers.computeIfAbsent(worker, WorkerCursor::new);
      knownTypes();
      cursor.addCompletedTo(types);
      worker.timings.copyNewTo(timings);
      if (ended || thread == null) {
        each.remove();
        workersEnded++;
        workers.remove(worker);
        continue;
      }
      busy += cursor.readRun(now) ? 1 : 0;
      if (listed.size() < WorkerCounts.MAX_LISTED) {
        listed.add(cursor.state(thread, now));
      }
    }
    return new WorkerCounts(pool.workers.started.get(), workersEnded, busy, listed);
  }

  private TaskTypeCounters[] knownTypes() {
    TaskTypeCounters[] known = pool.types.all();
    while (types.size() < known.length) {
      types.add(new TaskTypeCursor());
    }
    return known;
  }

  /** The queue was empty at that time, so older stamps are of tasks that left unseen. */
  public void dropStampsOlderThan(long nanos) {
    if (pool.stamps != null) {
      pool.stamps.dropOlderThan(nanos);
    }
  }

  /** Once a tick: tells the hooks what to take until the next, by the rates since the last. */
  public void plan(long now, double seconds, boolean wantsSites) {
    long mostWork = 0;
    for (TaskTypeCounters type : knownTypes()) {
      long work = types.get(type.index).takeWork();
      type.sampleAt(SamplingRate.shiftFor((long) (work / seconds)));
      if (work > mostWork) {
        mostWork = work;
        pool.types.favour(type);
      }
      if (wantsSites) {
        type.wantsSite = true;
      }
    }
    pool.wantsRejection = true;
    pool.firstTasks.dropOlderThan(now - FIRST_TASK_NANOS);
  }

  /** Null unless they are kept. */
  public @Nullable Arrivals arrivals() {
    return pool.arrivals;
  }

  public void keep(Arrivals arrivals) {
    pool.arrivals = arrivals;
  }
}
