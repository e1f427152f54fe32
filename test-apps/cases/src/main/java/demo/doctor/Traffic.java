package demo.doctor;

import demo.Waits;
import java.util.concurrent.Callable;

/** Callers that keep coming at their own pace, however the pool fares. */
final class Traffic {
  private Traffic() {}

  static void every(long millis, String thread, Runnable request) {
    Thread caller =
        new Thread(
            () -> {
              while (true) {
                request.run();
                Waits.sleep(millis);
              }
            },
            thread);
    caller.setDaemon(true);
    caller.start();
  }

  static void every(long millis, Runnable request) {
    every(millis, "caller", request);
  }

  /** Runs a step that is not expected to fail. */
  static <T> T unchecked(Callable<T> step) {
    try {
      return step.call();
    } catch (Exception e) {
      throw new IllegalStateException(e);
    }
  }
}
