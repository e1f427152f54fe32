package demo.control;

import demo.Pools;
import java.util.concurrent.ScheduledThreadPoolExecutor;

/** A scheduler with one thread. */
public final class Timers {
  private final ScheduledThreadPoolExecutor pool;

  public Timers(String name) {
    pool = Pools.scheduled(name, 1);
    Pools.prestart(pool);
  }

  public int core() {
    return pool.getCorePoolSize();
  }
}
