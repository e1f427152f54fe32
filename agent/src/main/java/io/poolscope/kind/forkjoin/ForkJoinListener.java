package io.poolscope.kind.forkjoin;

import io.poolscope.bootstrap.ForkJoinHooks;
import io.poolscope.capture.FutureListener;
import io.poolscope.capture.NonWorkerRun;
import io.poolscope.capture.NonWorkerRuns;
import io.poolscope.capture.PoolCapture;
import io.poolscope.capture.PoolListener;
import io.poolscope.capture.PoolTable;
import io.poolscope.capture.Stamp;
import io.poolscope.capture.TaskTypeCounters;
import io.poolscope.capture.WorkerCapture;
import io.poolscope.capture.WorkerTable;
import io.poolscope.capture.failure.Failures;
import io.poolscope.kind.forkjoin.ForkJoinSubmissions.Submission;
import java.util.concurrent.ForkJoinTask;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** Follows the tasks that are submitted to fork-join pools, on whichever thread runs them. */
public final class ForkJoinListener extends ForkJoinHooks.Listener {
  private final PoolTable pools;
  private final NonWorkerRuns nonWorkerRuns;
  private final PoolListener runs;
  private final FutureListener futures;
  private final Failures failures;

  // Made by the first submission. Until then a forked task costs one read.
  private final AtomicReference<@Nullable ForkJoinSubmissions> submissions =
      new AtomicReference<>();

  private volatile boolean sweepIsDue;

  public ForkJoinListener(
      PoolTable pools,
      NonWorkerRuns nonWorkerRuns,
      PoolListener runs,
      FutureListener futures,
      Failures failures) {
    this.pools = pools;
    this.nonWorkerRuns = nonWorkerRuns;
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
    PoolCapture capture = pools.recordOf(pool);
    if (capture == null || task == null) {
      return null;
    }
    Object ticket = runs.submitting(pool, task);
    runs.offered(true, ticket);
    Submission submission = new Submission(task, capture, capture.laneOf(task), (Stamp) ticket);
    submissions().add(task, submission);
    return submission;
  }

  @Override
  public void refused(Object thrown, @Nullable Object token) {
    if (token instanceof Submission) {
      Submission submission = (Submission) token;
      submissions().withdraw(submission);
      submission.lane.counters.incrementAndGet(TaskTypeCounters.REJECTED);
    }
  }

  @Override
  public @Nullable Object executing(Object task) {
    ForkJoinSubmissions waiting = submissions.get();
    return waiting != null && waiting.mayHold(task) ? start(waiting, task) : null;
  }

  private @Nullable Object start(ForkJoinSubmissions waiting, Object task) {
    WorkerCapture worker = WorkerTable.current();
    Submission submission = waiting.take(task);
    if (submission == null && worker != null) {
      submission = waiting.takeUnlisted(task, worker.pool);
    }
    if (submission == null) {
      return null;
    }
    if (((ForkJoinTask<?>) task).isDone()) {
      submission.lane.counters.incrementAndGet(TaskTypeCounters.REMOVED);
      return null;
    }
    if (worker != null
        && worker.pool == submission.pool
        && !worker.isBusy()
        && nonWorkerRuns.current() == null) {
      runs.start(worker, task, submission.stamp);
      worker.taskHash = System.identityHashCode(task);
      return worker;
    }
    NonWorkerRun run =
        nonWorkerRuns.expect(
            Thread.currentThread(), submission.pool, submission.lane, submission.stamp);
    run.taskHash = System.identityHashCode(task);
    nonWorkerRuns.begin(run);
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
    NonWorkerRun guest = nonWorkerRuns.current();
    if (guest != null) {
      return guest.taskHash == System.identityHashCode(task);
    }
    WorkerCapture worker = WorkerTable.current();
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
  public void sweepIfDue() {
    if (sweepIsDue) {
      sweep();
    }
  }

  public void sweep() {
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
