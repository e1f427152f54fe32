package demo;

import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executor;
import java.util.concurrent.Semaphore;

/** A task that holds its worker until the gate is opened. */
public final class Gate implements Runnable {
  private final Semaphore arrivals = new Semaphore(0);
  private final CountDownLatch open = new CountDownLatch(1);

  /** Returns once this many workers of the pool stand at the gate. */
  public static Gate holding(Executor pool, int workers) {
    Gate gate = new Gate();
    for (int i = 0; i < workers; i++) {
      pool.execute(gate);
    }
    gate.arrivals.acquireUninterruptibly(workers);
    return gate;
  }

  @Override
  public void run() {
    arrivals.release();
    Waits.until(open);
  }

  public void open() {
    open.countDown();
  }
}
