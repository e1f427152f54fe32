package demo.failures;

import demo.Pools;
import demo.Waits;
import java.util.concurrent.ThreadPoolExecutor;

/** Every task fails with a message of its own, and no future is read. */
public final class FailureStorm {
  private final ThreadPoolExecutor pool;
  private int submitted;

  public FailureStorm(String name) {
    pool = Pools.fixed(name, 1);
  }

  public void run(int tasks) {
    for (int i = 0; i < tasks; i++) {
      int order = submitted++;
      pool.submit(() -> fail(order));
      if (i % 1000 == 0) {
        Waits.until(() -> pool.getQueue().size() < 10_000);
      }
    }
    Waits.untilCompleted(pool, submitted);
  }

  private static void fail(int order) {
    throw new IllegalArgumentException("There is no order " + order);
  }
}
