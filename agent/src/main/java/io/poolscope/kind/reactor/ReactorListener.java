package io.poolscope.kind.reactor;

import io.poolscope.capture.Capture;
import io.poolscope.capture.KindListener;
import org.jspecify.annotations.Nullable;

/** Follows each scheduler beside its executors. */
final class ReactorListener extends KindListener {
  private final Capture capture;
  private final DisposedSchedulers disposed;

  ReactorListener(Capture capture, DisposedSchedulers disposed) {
    this.capture = capture;
    this.disposed = disposed;
  }

  @Override
  public void created(Object scheduler, Object threadFactory) {
    if (ReactorAdapter.hasKnownExecutors(scheduler, threadFactory)) {
      capture.pools.captureOf(scheduler);
    }
  }

  @Override
  public void shuttingDown(Object scheduler, Object threadFactory) {
    disposed.add(scheduler);
    capture.submissions.shuttingDown(scheduler);
  }

  @Override
  public void refused(
      Object thrown, Object executor, @Nullable Object task, @Nullable Object token) {
    if (task != null) {
      capture.submissions.submitted(task, executor);
      capture.rejections.rejected(executor, task);
    }
  }

  @Override
  public void sweep(boolean isTick) {
    if (isTick) {
      disposed.sweep();
    }
  }
}
