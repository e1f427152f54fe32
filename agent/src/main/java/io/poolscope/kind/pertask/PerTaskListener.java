package io.poolscope.kind.pertask;

import io.poolscope.capture.Capture;
import io.poolscope.capture.KindListener;
import io.poolscope.capture.NonWorkerRun;
import io.poolscope.capture.PoolCapture;
import io.poolscope.capture.timing.Stamp;
import java.util.concurrent.FutureTask;
import org.jspecify.annotations.Nullable;

/** Follows each task to the thread that is made for it. */
final class PerTaskListener extends KindListener {
  private final Capture capture;

  PerTaskListener(Capture capture) {
    this.capture = capture;
  }

  /** Returns the stamp, which is taken before the thread's factory runs. */
  @Override
  public Object submitted(@Nullable Object task, Object pool, @Nullable Object threadFactory) {
    return capture.submissions.stampOf(capture.submissions.submitted(task, pool));
  }

  @Override
  public @Nullable Object assigned(
      Object thread, Object pool, Object task, @Nullable Object token) {
    PoolCapture executor = capture.pools.captureOf(pool);
    if (executor == null) {
      return null;
    }
    long stamp = token == null ? Stamp.NONE : (Long) token;
    executor.naming.nameAfter(((Thread) thread).getName());
    return capture.nonWorkerRuns.expect((Thread) thread, task, executor.types.ofTask(task), stamp);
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
