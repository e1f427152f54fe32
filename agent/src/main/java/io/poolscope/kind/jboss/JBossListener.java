package io.poolscope.kind.jboss;

import io.poolscope.capture.Capture;
import io.poolscope.capture.KindListener;
import io.poolscope.capture.timing.Stamps;
import org.jspecify.annotations.Nullable;

/** Stamps each submission, and follows the failures of the pool's own timers. */
final class JBossListener extends KindListener {
  private final Capture capture;

  JBossListener(Capture capture) {
    this.capture = capture;
  }

  /** One stamp serves for the queue, an idle worker and a new one. */
  @Override
  public @Nullable Object submitted(
      @Nullable Object task, Object pool, @Nullable Object threadFactory) {
    Object ticket = capture.submissions.submitted(task, pool);
    if (task != null && ticket != null) {
      capture.submissions.offering(task, ticket, Stamps.NO_RECEIPT);
    }
    return null;
  }

  @Override
  public void failing(Object timer, @Nullable Throwable thrown) {
    if (thrown != null) {
      capture.futures.taskFailed(timer, thrown);
    }
  }

  @Override
  public void read(@Nullable Object timer) {
    if (timer != null) {
      capture.failures.read(timer);
    }
  }
}
