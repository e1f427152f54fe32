package demo.control;

import static java.util.concurrent.TimeUnit.SECONDS;

import demo.Gate;
import demo.Pools;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;

/** A pool of two threads and 100 slots whose own code stands in the way of a higher core. */
public final class Stubborn {
  /** What its setter does. */
  public enum Way {
    THROWS,
    IGNORES,
    BLOCKS
  }

  private final Gate gate = new Gate();
  private final ThreadPoolExecutor pool;

  public Stubborn(String name, Way way) {
    pool =
        new ThreadPoolExecutor(
            2, 2, 0, SECONDS, new LinkedBlockingQueue<>(100), Pools.threads(name)) {
          @Override
          public void setCorePoolSize(int core) {
            if (way == Way.THROWS) {
              throw new UnsupportedOperationException("a secret of the application");
            } else if (way == Way.BLOCKS) {
              gate.run();
              super.setCorePoolSize(core);
            }
          }
        };
    Pools.prestart(pool);
  }

  public void letGo() {
    gate.open();
  }

  public String settings() {
    return pool.getCorePoolSize()
        + "/"
        + pool.getMaximumPoolSize()
        + "/"
        + pool.getQueue().remainingCapacity();
  }
}
