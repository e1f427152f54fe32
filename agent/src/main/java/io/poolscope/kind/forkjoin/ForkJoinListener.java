package io.poolscope.kind.forkjoin;

import io.poolscope.capture.Capture;
import io.poolscope.capture.KindListener;
import io.poolscope.capture.NonWorkerRun;
import io.poolscope.capture.PoolCapture;
import io.poolscope.capture.WorkerCapture;
import io.poolscope.capture.WorkerTable;
import io.poolscope.gauge.Queues;
import io.poolscope.jvm.ClassHierarchy;
import io.poolscope.kind.forkjoin.ForkJoinSubmissions.Submission;
import io.poolscope.pool.PoolCatalog;
import io.poolscope.task.Tasks;
import java.util.concurrent.Delayed;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinTask;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * Follows the tasks that are submitted to fork-join pools, on whichever thread runs them. The
 * scheduler of virtual threads calls here in the middle of a park, where nothing may wait, and is
 * left alone.
 */
final class ForkJoinListener extends KindListener {
  private final Capture capture;

  // Made by the first submission. Until then a forked task costs one read.
  private final AtomicReference<@Nullable ForkJoinSubmissions> submissions =
      new AtomicReference<>();

  private volatile boolean sweepIsDue;

  ForkJoinListener(Capture capture) {
    this.capture = capture;
    // So that no class is left to be loaded in that park.
    boolean unused = isWatched(this);
  }

  private static boolean isWatched(@Nullable Object threadFactory) {
    return !PoolCatalog.servesVirtualThreads(threadFactory);
  }

  @Override
  public void created(Object pool, Object threadFactory) {
    if (isWatched(threadFactory)) {
      capture.submissions.created(pool);
    }
  }

  @Override
  public void shuttingDown(Object pool, Object threadFactory) {
    if (isWatched(threadFactory)) {
      capture.submissions.shuttingDown(pool);
    }
  }

  @Override
  public void adopted(Object pool, PoolCapture watched) {
    if (watched.adapter instanceof ForkJoinAdapter) {
      for (Object task : ForkJoinAdapter.queuedSubmissions((ForkJoinPool) pool)) {
        submissions().addOlder(task, watched.types.ofTask(task));
      }
    }
  }

  @Override
  public void stopped() {
    sweepIsDue = true;
  }

  /** For execute, submit and invoke; never for fork. */
  @Override
  public @Nullable Object submitted(
      @Nullable Object task, Object pool, @Nullable Object threadFactory) {
    PoolCapture watched = isWatched(threadFactory) ? capture.pools.captureOf(pool) : null;
    if (watched == null || task == null) {
      return null;
    }
    long stamp = capture.submissions.stampOf(capture.submissions.submitted(task, pool));
    Submission submission = new Submission(task, watched.types.ofTask(task), stamp);
    submissions().add(task, submission);
    return submission;
  }

  @Override
  public void refused(Object thrown, Object pool, @Nullable Object task, @Nullable Object token) {
    if (token != null) {
      Submission submission = (Submission) token;
      submission.type.countRejected();
      submissions().withdraw(submission);
    }
  }

  /** For every task, forked ones too. */
  @Override
  public @Nullable Object started(@Nullable Object task, @Nullable Object pool) {
    ForkJoinSubmissions waiting = submissions.get();
    return waiting != null && task != null && waiting.mayHold(task) ? start(waiting, task) : null;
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
    if (((ForkJoinTask<?>) task).isDone() || Tasks.isDone(task)) {
      submission.type.countRemoved();
      return null;
    }
    if (task instanceof Delayed && ClassHierarchy.isOfJdk(task.getClass())) {
      submission.type.noteLateness(task, Queues.lateness(task));
    }
    if (worker != null
        && worker.pool == submission.type.pool
        && !worker.isBusy()
        && capture.nonWorkerRuns.current() == null) {
      capture.runs.start(worker, task, submission.stamp);
      worker.taskHash = System.identityHashCode(task);
      return worker;
    }
    NonWorkerRun run =
        capture.nonWorkerRuns.expect(
            Thread.currentThread(), task, submission.type, submission.stamp);
    run.taskHash = System.identityHashCode(task);
    run.begin();
    return run;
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
      capture.runs.caught(thrown);
    } else {
      capture.futures.taskFailed(task, thrown);
    }
  }

  private boolean isRunningHere(Object task) {
    NonWorkerRun run = capture.nonWorkerRuns.current();
    if (run != null) {
      return run.taskHash == System.identityHashCode(task);
    }
    WorkerCapture worker = WorkerTable.current();
    return worker != null && worker.isBusy() && worker.taskHash == System.identityHashCode(task);
  }

  @Override
  public void read(@Nullable Object task) {
    if (task != null && !capture.failures.noneAwaitsReader()) {
      capture.failures.read(task);
    }
  }

  @Override
  public void workerStarted(Object pool, Object threadFactory) {
    if (isWatched(threadFactory)) {
      capture.runs.workerStarted(pool, null);
    }
  }

  @Override
  public void workerEnded(@Nullable Object thread, Object threadFactory) {
    if (isWatched(threadFactory) && thread == Thread.currentThread()) {
      capture.runs.workerEnded();
    }
  }

  @Override
  public void betweenTasks(Object threadFactory) {
    if (isWatched(threadFactory)) {
      capture.runs.betweenTasks();
    }
  }

  /** A pool that has stopped is soon let go, and its cancelled tasks must be counted before. */
  @Override
  public void sweep(boolean isTick) {
    ForkJoinSubmissions waiting = submissions.get();
    if (waiting != null && (isTick || sweepIsDue)) {
      sweepIsDue = false;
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
