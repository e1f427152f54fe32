package demo.attach;

import demo.Pools;
import demo.Waits;
import java.util.concurrent.ThreadPoolExecutor;

/** Two workers that never rest until they are told to. */
public final class BusyPool implements Runnable {
  private final ThreadPoolExecutor pool;
  private volatile boolean stopped;

  public BusyPool(String name) {
    pool = Pools.fixed(name, 2);
    for (int i = 0; i < 6; i++) {
      pool.execute(this);
    }
  }

  @Override
  public void run() {
    Waits.sleep(10);
    if (!stopped) {
      pool.execute(this);
    }
  }

  public long completed() {
    return pool.getCompletedTaskCount();
  }

  public void stop() {
    stopped = true;
    Waits.until(() -> pool.getQueue().isEmpty() && pool.getActiveCount() == 0);
  }
}
