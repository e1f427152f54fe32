package io.poolscope.record;

import io.poolscope.bootstrap.ForkJoinHooks;
import io.poolscope.record.ForkJoinSubmissions.Submission;
import io.poolscope.record.failure.Failures;
import java.util.concurrent.ForkJoinTask;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** Follows the tasks that are submitted to fork-join pools, on whichever thread runs them. */
final class ForkJoinListener extends ForkJoinHooks.Listener {
  private final Pools pools;
  private final Guests guests;
  private final PoolListener runs;
  private final FutureListener futures;
  private final Failures failures;

  // Made by the first submission. Until then a forked task costs one read.
  private final AtomicReference<@Nullable ForkJoinSubmissions> submissions =
      new AtomicReference<>();

  private volatile boolean sweepIsDue;

  ForkJoinListener(
      Pools pools, Guests guests, PoolListener runs, FutureListener futures, Failures failures) {
    this.pools = pools;
    this.guests = guests;
    this.runs = runs;
    this.futures = futures;
    this.failures = failures;
  }

  @Override
  public void created(Object pool) {
    runs.created(pool);
  }

  @Override
  public void shuttingDown(Object pool) {
    runs.shuttingDown(pool);
  }

  @Override
  public void stopped() {
    sweepIsDue = true;
  }

  @Override
  public @Nullable Object submitting(@Nullable Object task, Object pool) {
    PoolRecord record = pools.recordOf(pool);
    if (record == null || task == null) {
      return null;
    }
    Object ticket = runs.submitting(pool, task);
    runs.offered(true, ticket);
    Submission submission = new Submission(task, record, record.laneOf(task), (Stamp) ticket);
    submissions().add(task, submission);
    return submission;
  }

  @Override
  public void refused(Object thrown, @Nullable Object token) {
    if (token instanceof Submission) {
      Submission submission = (Submission) token;
      submissions().withdraw(submission);
      submission.lane.counters.incrementAndGet(Lane.REJECTED);
    }
  }

  @Override
  public @Nullable Object executing(Object task) {
    ForkJoinSubmissions waiting = submissions.get();
    return waiting != null && waiting.mayHold(task) ? start(waiting, task) : null;
  }

  private @Nullable Object start(ForkJoinSubmissions waiting, Object task) {
    WorkerRecord worker = Workers.current();
    Submission submission = waiting.take(task);
    if (submission == null && worker != null) {
      submission = waiting.takeUnlisted(task, worker.pool);
    }
    if (submission == null) {
      return null;
    }
    if (((ForkJoinTask<?>) task).isDone()) {
      submission.lane.counters.incrementAndGet(Lane.REMOVED);
      return null;
    }
    if (worker != null
        && worker.pool == submission.pool
        && !worker.isBusy()
        && guests.current() == null) {
      runs.start(worker, task, submission.stamp);
      worker.taskHash = System.identityHashCode(task);
      return worker;
    }
    GuestRun run =
        guests.expect(Thread.currentThread(), submission.pool, submission.lane, submission.stamp);
    run.taskHash = System.identityHashCode(task);
    guests.begin(run);
    return run;
  }

  @Override
  public void executed(@Nullable Object token) {
    runs.end(token);
  }

  /** A forked task's failure is its parent's business, so only the submitted task's counts. */
  @Override
  public void failing(Object task, @Nullable Throwable thrown) {
    if (thrown == null || ((ForkJoinTask<?>) task).isDone() || !isRunningHere(task)) {
      return;
    }
    if (task.getClass()
        .getName()
        .equals("java.util.concurrent.ForkJoinTask$RunnableExecuteAction")) {
      futures.caught(thrown);
    } else {
      futures.failed(true, futures.failingBy(task, thrown));
    }
  }

  private boolean isRunningHere(Object task) {
    GuestRun guest = guests.current();
    if (guest != null) {
      return guest.taskHash == System.identityHashCode(task);
    }
    WorkerRecord worker = Workers.current();
    return worker != null && worker.isBusy() && worker.taskHash == System.identityHashCode(task);
  }

  @Override
  public void read(Object task) {
    if (!failures.noneAwaitsReader()) {
      failures.read(task);
    }
  }

  @Override
  public void workerStarted(Object pool) {
    runs.workerStarted(pool, null);
  }

  @Override
  public void workerEnded(@Nullable Object thread) {
    if (thread == Thread.currentThread()) {
      runs.workerEnded();
    }
  }

  @Override
  public void scanning() {
    runs.endAnonymous();
  }

  /** A pool that has stopped is soon let go, and its cancelled tasks must be counted before. */
  void sweepIfDue() {
    if (sweepIsDue) {
      sweep();
    }
  }

  void sweep() {
    sweepIsDue = false;
    ForkJoinSubmissions waiting = submissions.get();
    if (waiting != null) {
      waiting.sweep();
    }
  }

  private ForkJoinSubmissions submissions() {
    ForkJoinSubmissions waiting;
    while ((waiting = submissions.get()) == null) {
      submissions.compareAndSet(null, new ForkJoinSubmissions());
    }
    return waiting;
  }
}
