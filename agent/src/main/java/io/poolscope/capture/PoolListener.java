package io.poolscope.capture;

import io.poolscope.bootstrap.PoolHooks;
import io.poolscope.capture.threadlocal.Leftovers;
import io.poolscope.capture.threadlocal.ThreadLocalCheck;
import io.poolscope.gauge.Queues;
import io.poolscope.jvm.Frames;
import io.poolscope.jvm.HotFields;
import io.poolscope.pool.PoolAdapters;
import io.poolscope.task.Tasks;
import java.util.concurrent.Delayed;
import org.jspecify.annotations.Nullable;

/** The hot path: what a submission, a start and an end record. */
public final class PoolListener extends PoolHooks.Listener {
  final Rejections rejections;
  private final Removals removals;
  private final PoolTable pools;
  private final NonWorkerRuns nonWorkerRuns;
  private final TimingHandover handover;
  private final FutureListener futures;
  private final @Nullable Leftovers leftovers;
  private final boolean timeEveryTask;

  public PoolListener(
      PoolTable pools,
      NonWorkerRuns nonWorkerRuns,
      TimingHandover handover,
      FutureListener futures,
      @Nullable Leftovers leftovers,
      boolean timeEveryTask) {
    this.rejections = new Rejections(pools, futures);
    this.removals = new Removals(pools, futures);
    this.pools = pools;
    this.nonWorkerRuns = nonWorkerRuns;
    this.handover = handover;
    this.futures = futures;
    this.leftovers = leftovers;
    this.timeEveryTask = timeEveryTask;
  }

  @Override
  public void created(Object pool) {
    pools.firstSight(pool, true);
  }

  @Override
  public void shuttingDown(Object pool) {
    // Not recordOf: on JDK 8 a finalizer shuts down every pool that has been collected.
    PoolCapture capture = pools.followed(pool);
    if (capture != null) {
      capture.stir();
      capture.wasShutDown = true;
    }
  }

  @Override
  public @Nullable Object submitting(Object pool, @Nullable Object task) {
    PoolCapture capture = pools.recordOf(pool);
    if (capture == null || task == null) {
      return null;
    }
    TaskTypeCounters lane = capture.laneOf(task);
    long number = lane.countSubmission();
    int shift = timeEveryTask ? 0 : lane.shift;
    if (TaskTypeCounters.chosen(number, shift) && !handover.isHeapShort()) {
      return stamp(pool, capture, lane, task, shift, number);
    }
    if (capture.stamps instanceof IdentityStamps) {
      capture.stamps.skip(lane, task);
    }
    return null;
  }

  private static Object stamp(
      Object pool,
      PoolCapture capture,
      TaskTypeCounters lane,
      Object task,
      int shift,
      long number) {
    capture.stir();
    if (lane.wantsSite) {
      lane.wantsSite = false;
      String site = Frames.spellOrNull(Frames.callerOf(pool));
      if (site != null) {
        lane.submittedAt = site;
      }
    }
    if (capture.stamps != null && capture.stamps.looksFull()) {
      DeferredStamp deferred =
          new DeferredStamp(task, capture, capture.stamps, lane, shift, number);
      deferred.noteArrival();
      return deferred;
    }
    Stamp stamp = new Stamp(task, capture, lane, shift, number);
    Arrivals arrivals = capture.arrivals;
    if (arrivals != null) {
      arrivals.add(stamp.nanos, shift);
    }
    return stamp;
  }

  @Override
  public void scheduling(Object task, Object pool) {
    submitting(pool, task);
  }

  @Override
  public void offering(@Nullable Object ticket) {
    if (ticket instanceof Stamp) {
      Stamp stamp = (Stamp) ticket;
      Object task = stamp.get();
      if (stamp.pool.stamps != null && task != null) {
        stamp.pool.stamps.add(stamp, task);
      }
    }
  }

  @Override
  public void offered(boolean accepted, @Nullable Object ticket) {
    Object made =
        accepted && ticket instanceof DeferredStamp ? ((DeferredStamp) ticket).queued() : ticket;
    if (made instanceof Stamp) {
      Stamp stamp = (Stamp) made;
      if (accepted) {

        stamp.queued = true;
        if (!timeEveryTask) {
          stamp.lane.noteTimed();
        }
      } else if (stamp.pool.stamps != null) {
        stamp.pool.stamps.withdraw(stamp);
      }
    }
  }

  @Override
  public void handing(@Nullable Object ticket) {
    if (ticket instanceof Stamp) {
      Stamp stamp = (Stamp) ticket;
      stamp.shift = stamp.chosenShift;
      stamp.release();
      stamp.pool.firstTasks.add(stamp);
    }
  }

  @Override
  public void handed(boolean accepted, Object pool, boolean core, @Nullable Object ticket) {
    PoolCapture capture = accepted ? pools.recordOf(pool) : null;
    if (capture != null) {
      (core ? capture.toCoreWorker : capture.toExtraWorker).incrementAndGet();
      if (ticket instanceof DeferredStamp) {
        ((DeferredStamp) ticket).taken();
      }
    } else if (ticket instanceof Stamp) {
      Stamp stamp = (Stamp) ticket;
      stamp.pool.firstTasks.takeNew(stamp);
      if (!core && stamp.pool.stamps != null) {
        stamp.pool.stamps.noteRejected(stamp);
      }
    }
  }

  @Override
  public void rejected(Object pool, Object task) {
    rejections.handlerCalled(pool, task);
  }

  @Override
  public void removed(boolean found, Object pool, @Nullable Object task) {
    if (found) {
      removals.removed(pool, task);
    }
  }

  @Override
  public @Nullable Object withdrawing(Object pool, Object task) {
    return removals.withdrawing(pool, task);
  }

  @Override
  public void withdrawn(boolean found, @Nullable Object token) {
    removals.withdrawn(found, token);
  }

  @Override
  public void drained(Object tasks, Object pool) {
    removals.drained(tasks, pool);
  }

  @Override
  public void evicted(@Nullable Object task, Object pool) {
    removals.evicted(task, pool);
  }

  @Override
  public @Nullable Object callerRuns(Object pool, Object task) {
    PoolCapture capture = pools.recordOf(pool);
    return capture == null || !Tasks.hasFuture(task)
        ? null
        : futures.lend(capture, capture.laneOf(task));
  }

  @Override
  public void callerRan(@Nullable Object token) {
    futures.endLoan(token);
  }

  @Override
  public void workerStarted(Object pool, @Nullable Object firstTask) {
    WorkerCapture worker = enlist(pool, true);
    if (worker == null) {
      return;
    }
    worker.inOldGetTask = false;
    if (leftovers != null) {
      leftovers.noteInherited(Thread.currentThread(), worker.pool.origin());
    }
    if (firstTask != null) {
      start(worker, firstTask, worker.pool.firstTasks.takeOf(firstTask));
    }
  }

  private @Nullable WorkerCapture enlist(Object pool, boolean isNewThread) {
    PoolCapture capture = pools.recordOf(pool);
    if (capture == null) {
      return null;
    }
    // A thread that has run a task may bear a name that the task gave it.
    if (isNewThread || !capture.harvest.olderThanAgent) {
      capture.nameAfter(Thread.currentThread().getName());
    }
    WorkerCapture made = new WorkerCapture(Thread.currentThread(), capture);
    WorkerCapture worker = WorkerTable.addIfAbsent(made);
    if (worker.pool == capture) {
      return worker;
    }
    // A thread factory that reuses its threads has left a stale record.
    WorkerTable.end(worker);
    return WorkerTable.addIfAbsent(made);
  }

  @Override
  public void taken(@Nullable Object task, Object pool) {
    if (task == null) {
      return;
    }
    WorkerCapture worker = WorkerTable.current();
    if (worker == null) {
      worker = enlist(pool, false);
    }
    if (worker != null) {
      worker.inOldGetTask = false;
      Stamp stamp = null;
      try {
        stamp = worker.claim(task);
      } finally {
        // Here and below, a timing that finds no heap must not cost the count.
        start(worker, task, stamp);
      }
    }
  }

  @Override
  public void running(Object pool, @Nullable Object task) {
    WorkerCapture worker = WorkerTable.current();
    if (worker == null && isAwaitingAdoption(pool)) {
      worker = enlist(pool, false);
      if (worker != null && !worker.isBusy()) {
        taken(task, pool);
      }
      return;
    }
    // The adoption may have ended since the first look.
    worker = worker != null ? worker : WorkerTable.current();
    if (worker != null && worker.inOldGetTask && worker.pool.get() == pool) {
      taken(task, pool);
    }
  }

  /** The attach saw this thread idle, and has yet to make its record. */
  private boolean isAwaitingAdoption(Object pool) {
    PoolCapture capture = pools.recordOf(pool);
    return capture != null
        && capture.adopting
        && capture.adapter != null
        && capture.adapter.workers(pool).containsKey(Thread.currentThread());
  }

  public void start(WorkerCapture worker, Object task, @Nullable Stamp stamp) {
    PoolCapture capture = worker.pool;
    if (worker.isBusy()) {
      finish(worker);
    }
    if (HotFields.isCancelled(task)) {
      Removals.count(capture, task);
      return;
    }
    TaskTypeCounters lane = capture.laneOf(task);
    int shift = lane.shift;
    long draw = worker.nextDraw();
    if (TaskTypeCounters.chosen(draw, shift) || stamp != null || timeEveryTask) {
      startTimedIfPossible(worker, lane, task, stamp, draw, shift);
    } else {
      worker.begin(lane, false, 0, 0);
    }
  }

  private void startTimedIfPossible(
      WorkerCapture worker,
      TaskTypeCounters lane,
      Object task,
      @Nullable Stamp stamp,
      long draw,
      int shift) {
    try {
      if (!handover.isHeapShort()) {
        startTimed(worker, lane, task, stamp, draw, shift);
      }
    } finally {
      if (!worker.isBusy()) {
        worker.begin(lane, false, 0, 0);
      }
    }
  }

  private void startTimed(
      WorkerCapture worker,
      TaskTypeCounters lane,
      Object task,
      @Nullable Stamp stamp,
      long draw,
      int drawnShift) {
    boolean chosen = TaskTypeCounters.chosen(draw, drawnShift);
    int shift = timeEveryTask ? 0 : drawnShift;
    if (chosen) {
      lane.noteTimed();
      if (leftovers != null && lane.watches(draw)) {
        ThreadLocalListener.beginWatch(worker, lane.type, leftovers);
      }
    }
    boolean timed = chosen || timeEveryTask;
    if (timed && worker.pool.scheduled && task instanceof Delayed) {
      worker.sample(lane.index, shift, true, Queues.lateness(task), handover);
    }
    long now = System.nanoTime();
    if (stamp != null) {
      worker.sample(lane.index, stamp.shift, true, now - stamp.nanos, handover);
    }
    worker.begin(lane, timed, shift, now);
  }

  @Override
  public void threw(@Nullable Throwable thrown) {
    WorkerCapture worker = thrown == null ? null : WorkerTable.current();
    if (thrown != null
        && worker != null
        && worker.isBusy()
        && !PoolAdapters.isThreadRenewal(thrown)) {
      futures.escaped(worker, thrown);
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

  @Override
  public void workerEnded() {
    WorkerCapture worker = WorkerTable.current();
    if (worker != null) {
      if (worker.isBusy()) {
        finish(worker);
      }
      WorkerTable.end(worker);
    }
  }

  /** Ends the run that a hook of another kind of pool has returned the token for. */
  public void end(@Nullable Object token) {
    if (token instanceof NonWorkerRun) {
      nonWorkerRuns.end((NonWorkerRun) token);
    } else if (token instanceof WorkerCapture && ((WorkerCapture) token).isBusy()) {
      finish((WorkerCapture) token);
    }
  }

  /** A run that began before the attach has no token. */
  public void endAnonymous() {
    WorkerCapture worker = WorkerTable.current();
    if (worker != null && worker.anonymous) {
      finish(worker);
    }
  }

  private void finish(WorkerCapture worker) {
    ThreadLocalCheck check = worker.watching;
    try {
      worker.finish(handover);
    } finally {
      if (check != null) {
        ThreadLocalListener.endWatch(worker, check);
      }
    }
  }
}
