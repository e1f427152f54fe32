package demo.failures;

import demo.Gate;
import demo.Pools;
import demo.Waits;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.ThreadPoolExecutor;

/** One worker is busy and an old task fills the queue when a new task arrives. */
public final class Discarding {
  private final ThreadPoolExecutor pool;

  public Discarding(String name, boolean oldest) {
    pool = Pools.fixed(name, 1, new ArrayBlockingQueue<>(1));
    pool.setRejectedExecutionHandler(
        oldest
            ? new ThreadPoolExecutor.DiscardOldestPolicy()
            : new ThreadPoolExecutor.DiscardPolicy());
  }

  /** Without futures, nobody can wait for the victim. */
  public void overflow(boolean withFutures) {
    Gate gate = Gate.holding(pool, 1);
    Executor door = withFutures ? pool::submit : pool;
    oldTask(door);
    newTask(door);
    gate.open();
    Waits.untilCompleted(pool, 2);
  }

  private static void oldTask(Executor door) {
    door.execute(() -> {});
  }

  private static void newTask(Executor door) {
    door.execute(() -> {});
  }
}
