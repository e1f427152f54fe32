package demo.load;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import demo.Pools;
import java.util.concurrent.ScheduledThreadPoolExecutor;

/** A healthy scheduler. */
public final class Timers {
  private final ScheduledThreadPoolExecutor pool;

  public Timers(String name) {
    pool = Pools.scheduled(name, 1);
  }

  public void schedule(int timers, long delayMillis) {
    for (int i = 0; i < timers; i++) {
      pool.schedule(() -> {}, delayMillis, MILLISECONDS);
    }
  }
}
