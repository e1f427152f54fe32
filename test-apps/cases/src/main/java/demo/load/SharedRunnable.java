package demo.load;

import demo.Gate;
import demo.Pools;
import demo.Waits;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ThreadPoolExecutor;

/** One Runnable is queued 1,000 times on each of two pools, one of which is held for longer. */
public final class SharedRunnable implements Runnable {
  private static final int TASKS = 1000;

  private final Map<String, Lane> lanes = new LinkedHashMap<>();

  public SharedRunnable(String early, String late) {
    lanes.put(early, new Lane(early));
    lanes.put(late, new Lane(late));
  }

  public void queueAndDrain() {
    for (int i = 0; i < TASKS; i++) {
      for (Lane lane : lanes.values()) {
        lane.waits.start(i);
        lane.pool.execute(this);
      }
      Waits.sleep(1);
    }
    for (Lane lane : lanes.values()) {
      Waits.sleep(500);
      lane.gate.open();
      Waits.untilCompleted(lane.pool, TASKS + 1);
    }
  }

  public Stopwatch queueWait(String pool) {
    return Objects.requireNonNull(lanes.get(pool)).waits;
  }

  @Override
  public void run() {
    for (Lane lane : lanes.values()) {
      if (Thread.currentThread().getName().startsWith(lane.name)) {
        lane.waits.stop(lane.started++);
      }
    }
  }

  private static final class Lane {
    final String name;
    final ThreadPoolExecutor pool;
    final Gate gate;
    final Stopwatch waits = new Stopwatch(TASKS);
    int started;

    Lane(String name) {
      this.name = name;
      pool = Pools.fixed(name, 1);
      gate = Gate.holding(pool, 1);
    }
  }
}
