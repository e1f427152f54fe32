package demo;

import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;

/** Callers that keep coming at their own pace, however the pool fares. */
public final class Traffic {
  private Traffic() {}

  public static void every(long millis, String thread, Runnable request) {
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

  public static void every(long millis, Runnable request) {
    every(millis, "caller", request);
  }

  /** Twenty requests a second, for a pool of their own. */
  public static void serve(String pool, int threads, Callable<?> request) {
    ExecutorService workers = Pools.fixed(pool, threads);
    every(50, () -> workers.submit(request));
  }

  /** Runs a step that is not expected to fail. */
  public static <T> T unchecked(Callable<T> step) {
    try {
      return step.call();
    } catch (Exception e) {
      throw new IllegalStateException(e);
    }
  }
}
