package io.poolscope.record;

import io.poolscope.bootstrap.PoolHooks;
import io.poolscope.pool.Adapters;
import io.poolscope.pool.Frames;
import io.poolscope.pool.HotFields;
import io.poolscope.pool.Queues;
import io.poolscope.pool.Tasks;
import io.poolscope.record.local.Sightings;
import io.poolscope.record.local.WorkerLocals;
import java.util.concurrent.Delayed;
import org.jspecify.annotations.Nullable;

/** The hot path: what a submission, a start and an end record. */
final class PoolListener extends PoolHooks.Listener {
  final Rejections rejections;
  private final Removals removals;
  private final Pools pools;
  private final Guests guests;
  private final Handover handover;
  private final FutureListener futures;
  private final @Nullable Sightings sightings;
  private final boolean timeEveryTask;

  PoolListener(
      Pools pools,
      Guests guests,
      Handover handover,
      FutureListener futures,
      @Nullable Sightings sightings,
      boolean timeEveryTask) {
    this.rejections = new Rejections(pools, futures);
    this.removals = new Removals(pools, futures);
    this.pools = pools;
    this.guests = guests;
    this.handover = handover;
    this.futures = futures;
    this.sightings = sightings;
    this.timeEveryTask = timeEveryTask;
  }

  @Override
  public void created(Object pool) {
    pools.firstSight(pool, true);
  }

  @Override
  public void shuttingDown(Object pool) {
    // Not recordOf: on JDK 8 a finalizer shuts down every pool that has been collected.
    PoolRecord record = pools.followed(pool);
    if (record != null) {
      record.stir();
      record.wasShutDown = true;
    }
  }

  @Override
  public @Nullable Object submitting(Object pool, @Nullable Object task) {
    PoolRecord record = pools.recordOf(pool);
    if (record == null || task == null) {
      return null;
    }
    Lane lane = record.laneOf(task);
    long number = lane.countSubmission();
    int shift = timeEveryTask ? 0 : lane.shift;
    if (Lane.chosen(number, shift) && !handover.isHeapShort()) {
      return stamp(pool, record, lane, task, shift, number);
    }
    if (record.stamps instanceof IdentityStamps) {
      record.stamps.skip(lane, task);
    }
    return null;
  }

  private static Object stamp(
      Object pool, PoolRecord record, Lane lane, Object task, int shift, long number) {
    record.stir();
    if (lane.wantsSite) {
      lane.wantsSite = false;
      String site = Frames.spellOrNull(Frames.callerOf(pool));
      if (site != null) {
        lane.submittedAt = site;
      }
    }
    if (record.stamps != null && record.stamps.looksFull()) {
      DeferredStamp deferred = new DeferredStamp(task, record, record.stamps, lane, shift, number);
      deferred.noteArrival();
      return deferred;
    }
    Stamp stamp = new Stamp(task, record, lane, shift, number);
    Arrivals arrivals = record.arrivals;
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
    PoolRecord record = accepted ? pools.recordOf(pool) : null;
    if (record != null) {
      (core ? record.toCoreWorker : record.toExtraWorker).incrementAndGet();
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
    PoolRecord record = pools.recordOf(pool);
    return record == null || !Tasks.hasFuture(task)
        ? null
        : futures.lend(record, record.laneOf(task));
  }

  @Override
  public void callerRan(@Nullable Object token) {
    futures.endLoan(token);
  }

  @Override
  public void workerStarted(Object pool, @Nullable Object firstTask) {
    WorkerRecord worker = enlist(pool, true);
    if (worker == null) {
      return;
    }
    worker.inOldGetTask = false;
    if (sightings != null) {
      sightings.noteInherited(Thread.currentThread(), worker.pool.origin());
    }
    if (firstTask != null) {
      start(worker, firstTask, worker.pool.firstTasks.takeOf(firstTask));
    }
  }

  private @Nullable WorkerRecord enlist(Object pool, boolean isNewThread) {
    PoolRecord record = pools.recordOf(pool);
    if (record == null) {
      return null;
    }
    // A thread that has run a task may bear a name that the task gave it.
    if (isNewThread || !record.harvest.olderThanAgent) {
      record.nameAfter(Thread.currentThread().getName());
    }
    WorkerRecord made = new WorkerRecord(Thread.currentThread(), record);
    WorkerRecord worker = Workers.addIfAbsent(made);
    if (worker.pool == record) {
      return worker;
    }
    // A thread factory that reuses its threads has left a stale record.
    Workers.end(worker);
    return Workers.addIfAbsent(made);
  }

  @Override
  public void taken(@Nullable Object task, Object pool) {
    if (task == null) {
      return;
    }
    WorkerRecord worker = Workers.current();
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
    WorkerRecord worker = Workers.current();
    if (worker == null && isAwaitingAdoption(pool)) {
      worker = enlist(pool, false);
      if (worker != null && !worker.isBusy()) {
        taken(task, pool);
      }
      return;
    }
    // The adoption may have ended since the first look.
    worker = worker != null ? worker : Workers.current();
    if (worker != null && worker.inOldGetTask && worker.pool.get() == pool) {
      taken(task, pool);
    }
  }

  /** The attach saw this thread idle, and has yet to make its record. */
  private boolean isAwaitingAdoption(Object pool) {
    PoolRecord record = pools.recordOf(pool);
    return record != null
        && record.adopting
        && record.adapter != null
        && record.adapter.workers(pool).containsKey(Thread.currentThread());
  }

  void start(WorkerRecord worker, Object task, @Nullable Stamp stamp) {
    PoolRecord record = worker.pool;
    if (worker.isBusy()) {
      finish(worker);
    }
    if (HotFields.isCancelled(task)) {
      Removals.count(record, task);
      return;
    }
    Lane lane = record.laneOf(task);
    int shift = lane.shift;
    long draw = worker.nextDraw();
    if (Lane.chosen(draw, shift) || stamp != null || timeEveryTask) {
      startTimedIfPossible(worker, lane, task, stamp, draw, shift);
    } else {
      worker.begin(lane, false, 0, 0);
    }
  }

  private void startTimedIfPossible(
      WorkerRecord worker, Lane lane, Object task, @Nullable Stamp stamp, long draw, int shift) {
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
      WorkerRecord worker,
      Lane lane,
      Object task,
      @Nullable Stamp stamp,
      long draw,
      int drawnShift) {
    boolean chosen = Lane.chosen(draw, drawnShift);
    int shift = timeEveryTask ? 0 : drawnShift;
    if (chosen) {
      lane.noteTimed();
      if (sightings != null && lane.watches(draw)) {
        LocalsListener.beginWatch(worker, lane.type, sightings);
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
    WorkerRecord worker = thrown == null ? null : Workers.current();
    if (thrown != null && worker != null && worker.isBusy() && !Adapters.isThreadRenewal(thrown)) {
      futures.escaped(worker, thrown);
    }
  }

  @Override
  public void idle(Object pool) {
    WorkerRecord worker = Workers.current();
    if (worker == null) {
      enlist(pool, false);
    } else if (worker.isBusy()) {
      finish(worker);
    }
  }

  @Override
  public void workerEnded() {
    WorkerRecord worker = Workers.current();
    if (worker != null) {
      if (worker.isBusy()) {
        finish(worker);
      }
      Workers.end(worker);
    }
  }

  /** Ends the run that a hook of another kind of pool has returned the token for. */
  void end(@Nullable Object token) {
    if (token instanceof GuestRun) {
      guests.end((GuestRun) token);
    } else if (token instanceof WorkerRecord && ((WorkerRecord) token).isBusy()) {
      finish((WorkerRecord) token);
    }
  }

  /** A run that began before the attach has no token. */
  void endAnonymous() {
    WorkerRecord worker = Workers.current();
    if (worker != null && worker.anonymous) {
      finish(worker);
    }
  }

  private void finish(WorkerRecord worker) {
    WorkerLocals locals = worker.watching;
    try {
      worker.finish(handover);
    } finally {
      if (locals != null) {
        LocalsListener.endWatch(worker, locals);
      }
    }
  }
}
