package demo.attach;

import demo.Gate;
import demo.Pools;
import demo.Waits;
import java.util.concurrent.ThreadPoolExecutor;

/** Both workers are blocked and five tasks wait, so no code of the pool runs at all. */
public final class StuckPool {
  private final ThreadPoolExecutor pool;
  private final Gate gate;

  public StuckPool(String name) {
    pool = Pools.fixed(name, 2);
    gate = Gate.holding(pool, 2);
    for (int i = 0; i < 5; i++) {
      pool.execute(() -> {});
    }
  }

  public void release() {
    gate.open();
    Waits.untilCompleted(pool, 7);
  }
}
