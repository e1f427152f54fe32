package io.poolscope.capture;

import io.poolscope.bootstrap.RunHooks;
import io.poolscope.capture.delta.PackedTimings;
import io.poolscope.capture.threadlocal.Leftovers;
import io.poolscope.capture.timing.CollectorSignal;
import io.poolscope.capture.timing.SamplingRate;
import io.poolscope.capture.timing.Stamp;
import io.poolscope.gauge.Queues;
import io.poolscope.jvm.HotFields;
import io.poolscope.task.Tasks;
import java.util.concurrent.Delayed;
import org.jspecify.annotations.Nullable;

/** Counts the start and end of each run on a worker, and times those that are chosen. */
public final class RunListener extends RunHooks {
  private final PoolTable pools;
  private final CaptureContext context;
  private final NonWorkerRuns nonWorkerRuns;
  private final FutureListener futures;
  private final CollectorSignal collector;
  private final @Nullable Leftovers leftovers;
  private final boolean timeEveryTask;

  RunListener(PoolTable pools, FutureListener futures, CaptureContext context) {
    this.pools = pools;
    this.context = context;
    this.nonWorkerRuns = context.nonWorkerRuns;
    this.futures = futures;
    this.collector = context.collector;
    this.leftovers = context.leftovers;
    this.timeEveryTask = context.timeEveryTask;
  }

  @Override
  public void started(@Nullable Object task, Object pool) {
    if (task == null) {
      return;
    }
    WorkerCapture worker = WorkerTable.current();
    worker = worker != null ? worker : enlist(pool, false);
    if (worker != null) {
      worker.inOldGetTask = false;
      long stamp = Stamp.NONE;
      try {
        stamp = worker.claim(task);
      } finally {
        // A stamp that finds no heap must not cost the count.
        start(worker, task, stamp);
      }
    }
  }

  /** The stamp is the task's own, or {@link Stamp#NONE}. */
  public void start(WorkerCapture worker, Object task, long stamp) {
    if (worker.isBusy()) {
      finish(worker);
    }
    if (context.tests != null) {
      assign(worker, task);
    }
    if (HotFields.isCancelled(task)) {
      worker.goesStraightOn = false;
      RemovalListener.count(worker.pool, task);
      return;
    }
    TaskTypeTable types = worker.types;
    TaskTypeCounters type =
        stamp == Stamp.NONE ? types.ofTask(task) : types.all()[Stamp.type(stamp)];
    if (type.comesWrapped && Tasks.isDone(task)) {
      worker.goesStraightOn = false;
      type.countRemoved();
      return;
    }
    int shift = type.ticket.shift;
    boolean chosen = SamplingRate.chooses(worker.nextDraw(), shift);
    if ((chosen || timeEveryTask || stamp != Stamp.NONE) && !collector.isHeapShort()) {
      startTimed(worker, type, task, stamp, chosen, timeEveryTask ? 0 : shift);
    } else {
      worker.begin(type);
    }
  }

  private void assign(WorkerCapture worker, Object task) {
    worker.assignment = null;
    try {
      worker.assignment = context.assignmentOf(task);
    } catch (OutOfMemoryError ignored) {
      // Its test stays unknown, and the run must still be counted.

    }
  }

  /** The run begins before anything that may find no heap. */
  private void startTimed(
      WorkerCapture worker,
      TaskTypeCounters type,
      Object task,
      long stamp,
      boolean chosen,
      int shift) {
    long now = worker.startTime(stamp);
    if (chosen || timeEveryTask) {
      worker.beginTimed(type, shift, now);
    } else {
      worker.begin(type);
    }
    if (stamp != Stamp.NONE) {
      worker.record(
          PackedTimings.waitOf(type.index, Stamp.shift(stamp), Stamp.nanosUntil(stamp, now)));
    } else if (worker.pool.delaysTasks && task instanceof Delayed) {
      long lateness = Queues.lateness(task);
      worker.record(PackedTimings.waitOf(type.index, shift, lateness));
      type.noteLateness(task, lateness);
    }
    if (chosen) {
      ThreadLocalListener.beginCheck(worker);
      type.noteTimedRun();
    }
  }

  @Override
  public void idle(Object pool) {
    WorkerCapture worker = WorkerTable.current();
    if (worker == null) {
      enlist(pool, false);
    } else if (worker.isBusy()) {
      finish(worker);
    }
  }

  private static void finish(WorkerCapture worker) {
    try {
      worker.finish();
    } finally {
      if (worker.checking) {
        ThreadLocalListener.endCheck(worker);
      }
    }
  }

  @Override
  public void ended(Object token) {
    if (token instanceof NonWorkerRun) {
      nonWorkerRuns.end((NonWorkerRun) token);
    } else if (token instanceof WorkerCapture && ((WorkerCapture) token).isBusy()) {
      finish((WorkerCapture) token);
    }
  }

  @Override
  public void betweenTasks() {
    WorkerCapture worker = WorkerTable.current();
    if (worker != null && worker.anonymous) {
      finish(worker);
    }
  }

  @Override
  public void threw(Throwable thrown) {
    WorkerCapture worker = WorkerTable.current();
    if (worker != null && worker.isBusy() && !worker.pool.context.catalog.isThreadRenewal(thrown)) {
      futures.escaped(worker, thrown);
    }
  }

  @Override
  public void caught(@Nullable Object thrown) {
    if (thrown instanceof Throwable) {
      futures.caught((Throwable) thrown);
    }
  }

  @Override
  public void died(Throwable thrown) {
    futures.outsidePools.died(thrown);
  }

  @Override
  public void workerStarted(Object pool, @Nullable Object firstTask) {
    WorkerCapture worker = enlist(pool, true);
    if (worker == null) {
      return;
    }
    worker.inOldGetTask = false;
    try {
      if (leftovers != null) {
        leftovers.inherited.noteNewWorker(Thread.currentThread(), worker.pool.naming.origin());
      }
    } finally {
      if (firstTask != null) {
        start(worker, firstTask, worker.pool.firstTasks.claim(firstTask));
      }
    }
  }

  @Override
  public void workerEnded() {
    WorkerCapture worker = WorkerTable.current();
    if (worker != null) {
      if (worker.isBusy()) {
        finish(worker);
      }
      futures.outsidePools.ignoreDeath();
      WorkerTable.end(worker);
    }
  }

  @Override
  public void startedInOldWorker(Object pool, @Nullable Object task) {
    WorkerCapture worker = WorkerTable.current();
    if (worker == null && isAwaitingAdoption(pool)) {
      worker = enlist(pool, false);
      if (worker != null && !worker.isBusy()) {
        started(task, pool);
      }
      return;
    }
    // The adoption may have ended since the first look.
    worker = worker != null ? worker : WorkerTable.current();
    if (worker != null && worker.inOldGetTask && worker.pool.get() == pool) {
      started(task, pool);
    }
  }

  /** The attach saw this thread idle, and has yet to make its capture. */
  private boolean isAwaitingAdoption(Object pool) {
    PoolCapture capture = pools.captureOf(pool);
    return capture != null
        && capture.adopting
        && capture.adapter != null
        && capture.adapter.workers(pool).containsKey(Thread.currentThread());
  }

  private @Nullable WorkerCapture enlist(Object pool, boolean isNewThread) {
    PoolCapture capture = pools.captureOf(pool);
    if (capture == null) {
      return null;
    }
    // A thread that has run a task may bear a name that the task gave it.
    if (isNewThread || !capture.olderThanAgent) {
      capture.naming.nameAfter(Thread.currentThread().getName());
    }
    WorkerCapture made = new WorkerCapture(Thread.currentThread(), capture);
    WorkerCapture worker = WorkerTable.addIfAbsent(made);
    if (worker.pool == capture) {
      return worker;
    }
    // A thread factory that reuses its threads has left a stale capture.
    WorkerTable.end(worker);
    return WorkerTable.addIfAbsent(made);
  }
}
