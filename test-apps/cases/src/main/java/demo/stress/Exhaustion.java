package demo.stress;

import demo.Pools;
import demo.Waits;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ThreadPoolExecutor;

/** Tasks that use up the stack or the heap, on a pool that has to go on. */
public final class Exhaustion {
  private static final ThreadLocal<Object> DEEPEST = new ThreadLocal<>();

  private final ThreadPoolExecutor pool;

  public Exhaustion(String name) {
    pool = Pools.fixed(name, 1);
  }

  public String overflowStack() throws InterruptedException {
    return failureOf(() -> descend(0));
  }

  public String fillHeap() throws InterruptedException {
    return failureOf(Exhaustion::hoard);
  }

  public void work(int tasks, int millis) {
    long target = pool.getCompletedTaskCount() + tasks;
    for (int i = 0; i < tasks; i++) {
      pool.execute(() -> Waits.sleep(millis));
    }
    Waits.untilCompleted(pool, target);
  }

  public long wallClock() {
    return System.currentTimeMillis();
  }

  private String failureOf(Runnable task) throws InterruptedException {
    long target = pool.getCompletedTaskCount() + 1;
    try {
      pool.submit(task).get();
      return "none";
    } catch (ExecutionException e) {
      Waits.untilCompleted(pool, target);
      return String.valueOf(e.getCause()).replaceAll(":.*", "");
    }
  }

  /** Uses a ThreadLocal at every depth, so that an agent's hook runs out of stack too. */
  private static int descend(int depth) {
    return DEEPEST.get() == null ? descend(depth + 1) + 1 : depth;
  }

  private static void hoard() {
    List<long[]> hoard = new ArrayList<>();
    while (hoard.size() < Integer.MAX_VALUE) {
      hoard.add(new long[16 * 1024]);
    }
  }
}
