package demo.views;

import demo.Pools;
import demo.Waits;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ThreadPoolExecutor;

/** Healthy pools that have each run a task. */
public final class ManyPools {
  private final List<ThreadPoolExecutor> pools = new ArrayList<>();

  /**
   * Named by two letters each, as digits would be taken for a thread's number: tenant-aa and on.
   */
  public void addTenants(int count) {
    for (int i = 0; i < count; i++) {
      add("tenant-" + (char) ('a' + i / 26) + (char) ('a' + i % 26), 1);
    }
  }

  public void add(String name, int tasks) {
    ThreadPoolExecutor pool = Pools.fixed(name, 1);
    pools.add(pool);
    for (int i = 0; i < tasks; i++) {
      pool.execute(() -> {});
    }
    Waits.untilCompleted(pool, tasks);
  }

  public void addShortLived(String name) {
    add(name, 1);
    ThreadPoolExecutor pool = pools.get(pools.size() - 1);
    pool.shutdown();
    Waits.until(pool::isTerminated);
  }
}
