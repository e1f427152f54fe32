package io.poolscope.kind.jetty;

import io.poolscope.capture.Capture;
import io.poolscope.capture.KindListener;
import io.poolscope.capture.WorkerCapture;
import io.poolscope.capture.WorkerTable;
import org.jspecify.annotations.Nullable;

/** Passes on what happens to Jetty's jobs, but for its own loops. */
final class JettyListener extends KindListener {
  private final Capture capture;

  JettyListener(Capture capture) {
    this.capture = capture;
  }

  @Override
  public @Nullable Object submitted(
      @Nullable Object job, Object pool, @Nullable Object threadFactory) {
    return job == null || JettyLoops.include(job) ? null : capture.submissions.submitted(job, pool);
  }

  @Override
  public void refused(Object thrown, Object pool, @Nullable Object job, @Nullable Object token) {
    if (job != null && !JettyLoops.include(job)) {
      capture.rejections.refused(thrown, pool, job);
    }
  }

  @Override
  public void removed(@Nullable Object job, Object pool) {
    capture.removals.removed(job != null && !JettyLoops.include(job), pool, job);
  }

  /** With no pool, a thread is about to run what it has just selected. */
  @Override
  public @Nullable Object started(@Nullable Object job, @Nullable Object pool) {
    if (job == null) {
      return null;
    }
    return pool == null ? startPastQueue(job) : startFromQueue(job, pool);
  }

  private @Nullable Object startFromQueue(Object job, Object pool) {
    capture.runs.idle(pool);
    WorkerCapture worker = WorkerTable.current();
    if (worker == null) {
      return null;
    }
    // A loop has had a place in the queue too, and the stamps count places.
    long stamp = worker.claim(job);
    if (JettyLoops.include(job)) {
      return null;
    }
    capture.runs.start(worker, job, stamp);
    return worker;
  }

  /** It counts as a task that did not wait. Inside another job it is part of that job. */
  private @Nullable Object startPastQueue(Object job) {
    WorkerCapture worker = WorkerTable.current();
    if (worker == null
        || (worker.isBusy() && !worker.anonymous)
        || !(worker.pool.adapter instanceof JettyAdapter)) {
      return null;
    }
    Object pool = worker.pool.get();
    if (pool == null) {
      return null;
    }
    capture.runs.start(
        worker, job, capture.submissions.stampOf(capture.submissions.submitted(job, pool)));
    return worker;
  }
}
