package io.poolscope.kind.test;

import io.poolscope.capture.Capture;
import io.poolscope.capture.KindListener;
import io.poolscope.capture.TestTracker;
import org.jspecify.annotations.Nullable;

/** Tells the tracker which test each thread executes. */
final class TestListener extends KindListener {
  private final Capture capture;

  TestListener(Capture capture) {
    this.capture = capture;
  }

  @Override
  public void threadStarting(Object thread) {
    TestTracker tests = capture.testsIfAny();
    if (tests != null) {
      tests.starting((Thread) thread);
    }
  }

  @Override
  public Object testStarted(Object description) {
    return capture.tests().begin(TestNames.of(description));
  }

  @Override
  public void testEnded(@Nullable Object token) {
    capture.tests().end(token);
  }
}
