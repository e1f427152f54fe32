package demo.load;

import demo.Pools;
import demo.Waits;
import java.util.concurrent.ThreadPoolExecutor;

/** A healthy pool of two threads that runs empty tasks. */
public final class PlainTasks {
  private final ThreadPoolExecutor pool;

  public PlainTasks(String name) {
    pool = Pools.fixed(name, 2);
  }

  /** Returns the number that the pool has completed in all. */
  public long run(int tasks) {
    long total = pool.getCompletedTaskCount() + tasks;
    for (int i = 0; i < tasks; i++) {
      pool.execute(() -> {});
    }
    Waits.untilCompleted(pool, total);
    return pool.getCompletedTaskCount();
  }
}
