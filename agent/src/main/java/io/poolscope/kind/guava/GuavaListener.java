package io.poolscope.kind.guava;

import io.poolscope.capture.Capture;
import io.poolscope.capture.KindListener;
import io.poolscope.jvm.PrivateFields;
import io.poolscope.task.HiddenTasks;
import org.jspecify.annotations.Nullable;

/** Hears when one of Guava's futures is cancelled, or has its failure read. */
final class GuavaListener extends KindListener {
  private final Capture capture;

  GuavaListener(Capture capture) {
    this.capture = capture;
  }

  @Override
  public void cancelling(Object future) {
    HiddenTasks.noteBeforeCancel(future);
  }

  @Override
  public void read(@Nullable Object thrownOrHolder) {
    if (thrownOrHolder == null || capture.failures.noneAwaitsReader()) {
      return;
    }
    Object thrown =
        thrownOrHolder instanceof Throwable
            ? thrownOrHolder
            : PrivateFields.read(thrownOrHolder, "exception");
    if (thrown != null) {
      capture.futures.read(thrown);
    }
  }
}
