package demo.load;

import demo.Gate;
import demo.Pools;
import demo.Waits;
import java.util.concurrent.ThreadPoolExecutor;

/** A million tasks pile up behind one blocked worker, and time their own wait. */
public final class DeepBacklog {
  private static final int TASKS = 1_000_000;

  private final ThreadPoolExecutor pool;
  private final Gate gate;
  private final Stopwatch waits = new Stopwatch(TASKS);
  // One worker and a FIFO queue: the nth run belongs to the nth submission.
  private int started;

  public DeepBacklog(String name) {
    pool = Pools.fixed(name, 1);
    gate = Gate.holding(pool, 1);
  }

  public void fill(boolean oneRunnable) {
    Runnable shared = new Parcel();
    for (int i = 0; i < TASKS; i++) {
      waits.start(i);
      pool.execute(oneRunnable ? shared : new Parcel());
      // Not at a whole percentile: a pause that overruns leaves a gap, where one has no true value.
      if (i % 10_000 == 5_000) {
        Waits.sleep(10);
      }
    }
  }

  public Stopwatch drain() {
    gate.open();
    Waits.untilCompleted(pool, TASKS + 1);
    return waits;
  }

  private final class Parcel implements Runnable {
    @Override
    public void run() {
      waits.stop(started++);
    }
  }
}
