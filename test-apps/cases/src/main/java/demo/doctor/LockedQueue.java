package demo.doctor;

import demo.Pools;
import demo.Waits;
import demo.control.Line;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Future;
import java.util.concurrent.ThreadPoolExecutor;

/** A worker waits for a task in its own queue, whose lock nobody can have, as in a starved JVM. */
public final class LockedQueue {
  private static final int CAPACITY = 4;

  private final ThreadPoolExecutor pool;

  public LockedQueue(String name, Line line) throws Exception {
    pool = Pools.fixed(name, 1, line.of(CAPACITY));
    // So that the awaited task lies past the point where an array queue wraps around.
    for (int i = 0; i < CAPACITY - 1; i++) {
      pool.submit(() -> 0).get();
    }
    pool.submit(this::parent);
  }

  private int parent() throws Exception {
    pool.submit(() -> 0);
    Future<Integer> child = pool.submit(() -> 1);
    new Thread(() -> pool.getQueue().remove(new NeverCompared())).start();
    return child.get();
  }

  /** A queue compares under its lock. */
  private static final class NeverCompared implements Runnable {
    @Override
    public void run() {}

    @Override
    public boolean equals(Object other) {
      Waits.until(new CountDownLatch(1));
      return this == other;
    }

    @Override
    public int hashCode() {
      return 0;
    }
  }
}
