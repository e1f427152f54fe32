package demo.load;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import demo.Gate;
import demo.Pools;
import demo.Waits;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;

/** Twenty tasks at once meet four threads and no queue. A moment later the pool is empty again. */
public final class ShortBurst {
  private final ThreadPoolExecutor pool;

  public ShortBurst(String name) {
    pool =
        new ThreadPoolExecutor(
            0, 4, 1, MILLISECONDS, new SynchronousQueue<>(), Pools.threads(name));
  }

  /** Returns how many were rejected. */
  public int burst() {
    Gate gate = new Gate();
    int rejected = 0;
    for (int i = 0; i < 20; i++) {
      try {
        pool.execute(gate);
      } catch (RejectedExecutionException full) {
        rejected++;
      }
    }
    gate.open();
    Waits.until(() -> pool.getPoolSize() == 0);
    return rejected;
  }
}
