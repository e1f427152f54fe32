package demo.stress;

import demo.Gate;
import demo.Pools;
import demo.Waits;
import java.util.concurrent.ThreadPoolExecutor;
import org.jspecify.annotations.Nullable;

/** A pool that works through a backlog while the heap is full to the last byte. */
public final class HeapShortage {
  private static final int TASK_MILLIS = 5;
  private static final int PAUSE_MILLIS = 500;

  private final ThreadPoolExecutor pool;

  private Object @Nullable [] hoard;

  public HeapShortage(String name) {
    pool = Pools.fixed(name, 1);
  }

  /** Returns the number of tasks that the pool has completed. */
  public long work(int tasks) {
    long target = pool.getCompletedTaskCount() + tasks;
    submit(tasks);
    Waits.untilCompleted(pool, target);
    return target;
  }

  /** The heap is full for this long. One more task than these completes. */
  public long workWithFullHeap(int tasks, long millis) {
    long target = pool.getCompletedTaskCount() + tasks;
    Gate gate = Gate.holding(pool, 1);
    submit(tasks);
    gate.open();
    Waits.until(() -> pool.getQueue().size() < tasks - 10);
    System.out.println("filling");
    // Counted in pauses with a full heap, since on a busy machine one filling can take seconds.
    for (long full = 0; full < millis; full += PAUSE_MILLIS) {
      fill();
      Waits.sleep(PAUSE_MILLIS);
    }
    hoard = null;
    Waits.untilCompleted(pool, target + 1);
    return target + 1;
  }

  private void submit(int tasks) {
    for (int i = 0; i < tasks; i++) {
      pool.execute(() -> Waits.sleep(TASK_MILLIS));
    }
  }

  private void fill() {
    for (int length = 16_384; length > 0; length /= 8) {
      try {
        while (true) {
          Object[] link = new Object[length];
          link[0] = hoard;
          hoard = link;
        }
      } catch (OutOfMemoryError full) {
        // Smaller pieces may still fit.
      }
    }
  }
}
