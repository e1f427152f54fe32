package io.poolscope.capture;

import io.poolscope.bootstrap.KindHooks;
import io.poolscope.capture.failure.Failures;
import io.poolscope.jvm.Exceptions;
import io.poolscope.jvm.PrivateFields;
import io.poolscope.kind.jetty.JettyLoops;
import io.poolscope.model.PoolKind;
import io.poolscope.pool.PoolAdapter;
import io.poolscope.task.HiddenTasks;
import java.util.concurrent.CompletionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.RejectedExecutionException;
import org.jspecify.annotations.Nullable;

/** Records for Tomcat, Jetty, thread-per-task executors, Spring and Guava. */
public final class KindListener extends KindHooks.Listener {
  private final PoolTable pools;
  private final NonWorkerRuns nonWorkerRuns;
  private final PoolListener runs;
  private final FutureListener futures;
  private final Failures failures;

  public KindListener(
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
  public void refused(Object thrown, Object pool, @Nullable Object task) {
    if (task != null && thrown instanceof RejectedExecutionException && !JettyLoops.include(task)) {
      runs.rejections.refused(pool, task);
    }
  }

  @Override
  public void ended(@Nullable Object token) {
    runs.end(token);
  }

  @Override
  public void caught(@Nullable Object thrown) {
    if (thrown instanceof Throwable) {
      futures.caught((Throwable) thrown);
    }
  }

  @Override
  public @Nullable Object jobQueueing(Object pool, @Nullable Object job) {
    return job == null || JettyLoops.include(job) ? null : runs.submitting(pool, job);
  }

  @Override
  public @Nullable Object jobStarting(Object pool, @Nullable Object job) {
    runs.idle(pool);
    WorkerCapture worker = WorkerTable.current();
    if (worker == null || job == null) {
      return null;
    }
    // A loop has had a place in the queue too, and the stamps count places.
    Stamp stamp = worker.claim(job);
    if (JettyLoops.include(job)) {
      return null;
    }
    runs.start(worker, job, stamp);
    return worker;
  }

  /** It counts as a task that did not wait. Inside another job it is part of that job. */
  @Override
  public @Nullable Object jobBypassing(@Nullable Object job) {
    WorkerCapture worker = WorkerTable.current();
    if (worker == null || job == null || (worker.isBusy() && !worker.anonymous)) {
      return null;
    }
    Object pool = worker.pool.get();
    PoolAdapter adapter = worker.pool.adapter;
    if (pool == null || adapter == null || adapter.kind(pool) != PoolKind.JETTY) {
      return null;
    }
    Object ticket = runs.submitting(pool, job);
    runs.offered(true, ticket);
    runs.start(worker, job, (Stamp) ticket);
    return worker;
  }

  @Override
  public void jobDiscarded(@Nullable Object job, Object pool) {
    runs.removed(job != null && !JettyLoops.include(job), pool, job);
  }

  @Override
  public void betweenJobs() {
    runs.endAnonymous();
  }

  @Override
  public @Nullable Object threadAssigned(
      Object thread, Object pool, Object task, @Nullable Object ticket) {
    PoolCapture capture = pools.recordOf(pool);
    if (capture == null) {
      return null;
    }
    capture.nameAfter(((Thread) thread).getName());
    runs.offered(true, ticket);
    return nonWorkerRuns.expect((Thread) thread, capture, capture.laneOf(task), (Stamp) ticket);
  }

  @Override
  public void threadRefused(@Nullable Object token) {
    if (token instanceof NonWorkerRun) {
      nonWorkerRuns.forget((NonWorkerRun) token);
    }
  }

  @Override
  public @Nullable Object threadRunning() {
    NonWorkerRun run = nonWorkerRuns.current();
    if (run == null || run.started) {
      return null;
    }
    nonWorkerRuns.begin(run);
    return run;
  }

  @Override
  public @Nullable Object futureRunning(Object future) {
    return future.getClass() == FutureTask.class ? null : threadRunning();
  }

  @Override
  public void decorated(@Nullable Object wrapper, @Nullable Object task) {
    if (wrapper != null && task != null && wrapper != task) {
      HiddenTasks.noteWrapper(wrapper, task);
    }
  }

  @Override
  public void cancelling(Object future) {
    HiddenTasks.noteBeforeCancel(future);
  }

  @Override
  public @Nullable Object failing(@Nullable Object thrown) {
    if (!(thrown instanceof Throwable)) {
      return null;
    }
    Throwable cause =
        thrown instanceof CompletionException ? Exceptions.causeOf((Throwable) thrown) : null;
    return futures.failingBy(thrown, cause != null ? cause : (Throwable) thrown);
  }

  @Override
  public void read(@Nullable Object thrownOrHolder) {
    if (thrownOrHolder == null || failures.noneAwaitsReader()) {
      return;
    }
    Object thrown =
        thrownOrHolder instanceof Throwable
            ? thrownOrHolder
            : PrivateFields.read(thrownOrHolder, "exception");
    if (thrown != null) {
      futures.read(thrown);
    }
  }
}
