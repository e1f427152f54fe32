package demo.harm;

import demo.Gate;
import demo.Pools;
import demo.Waits;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;

/** Of 16 tasks, one is handed to a new worker, nine wait and run, one is removed, five rejected. */
public final class EveryOutcome {
  private final ThreadPoolExecutor pool;

  public EveryOutcome(String name) {
    pool = Pools.fixed(name, 1, new ArrayBlockingQueue<>(10));
    pool.setRejectedExecutionHandler(new ThreadPoolExecutor.DiscardPolicy());
  }

  /** Returns the number that the pool has completed. */
  public long run() {
    Gate gate = Gate.holding(pool, 1);
    Runnable withdrawn = () -> {};
    pool.execute(withdrawn);
    for (int i = 0; i < 14; i++) {
      pool.execute(() -> {});
    }
    pool.remove(withdrawn);
    // It is no longer there, so this removes nothing.
    pool.remove(withdrawn);
    gate.open();
    Waits.untilCompleted(pool, 10);
    return pool.getCompletedTaskCount();
  }
}
