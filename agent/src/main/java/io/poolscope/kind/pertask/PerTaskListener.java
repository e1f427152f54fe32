package io.poolscope.kind.pertask;

import io.poolscope.capture.Capture;
import io.poolscope.capture.KindListener;
import io.poolscope.capture.NonWorkerRun;
import io.poolscope.capture.PoolCapture;
import java.util.concurrent.FutureTask;
import org.jspecify.annotations.Nullable;

/** Follows each task to the thread that is made for it. */
final class PerTaskListener extends KindListener {
  private final Capture capture;

  PerTaskListener(Capture capture) {
    this.capture = capture;
  }

  @Override
  public @Nullable Object assigned(
      Object thread, Object pool, Object task, @Nullable Object ticket) {
    PoolCapture executor = capture.pools.captureOf(pool);
    if (executor == null) {
      return null;
    }
    long stamp = capture.submissions.stampOf(ticket);
    executor.naming.nameAfter(((Thread) thread).getName());
    return capture.nonWorkerRuns.expect((Thread) thread, executor.types.ofTask(task), stamp);
  }

  @Override
  public void refused(Object thrown, Object pool, @Nullable Object task, @Nullable Object token) {
    if (token instanceof NonWorkerRun) {
      capture.nonWorkerRuns.forget((NonWorkerRun) token);
    }
    capture.rejections.refused(thrown, pool, task);
  }

  /**
   * The future is given where every FutureTask passes here, and the executor's has no other start.
   */
  @Override
  public @Nullable Object started(@Nullable Object future, @Nullable Object pool) {
    if (future != null && future.getClass() == FutureTask.class) {
      return null;
    }
    NonWorkerRun run = capture.nonWorkerRuns.current();
    return run != null && run.begin() ? run : null;
  }
}
