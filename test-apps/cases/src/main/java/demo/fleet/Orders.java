package demo.fleet;

import demo.Pools;
import demo.Waits;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;

/** A pool of two threads and 200 slots, which can be overloaded and relieved. */
public final class Orders {
  private final ThreadPoolExecutor pool;
  private volatile boolean overloaded;

  public Orders(String name) {
    pool = Pools.fixed(name, 2, new LinkedBlockingQueue<>(200));
    pool.setRejectedExecutionHandler(new ThreadPoolExecutor.DiscardPolicy());
    run(2);
  }

  public void run(int tasks) {
    long total = pool.getCompletedTaskCount() + tasks;
    for (int i = 0; i < tasks; i++) {
      pool.execute(new Lookup());
    }
    Waits.untilCompleted(pool, total);
  }

  /** Up to 50 tasks a second arrive, and 10 finish. */
  public void overload() {
    overloaded = true;
    Thread customers =
        new Thread(
            () -> {
              while (overloaded) {
                pool.execute(() -> Waits.sleep(overloaded ? 200 : 0));
                Waits.sleep(20);
              }
            });
    customers.setDaemon(true);
    customers.start();
  }

  public void relieve() {
    overloaded = false;
  }

  /** Fails with a customer's data in the message, and nobody reads the failure. */
  public void fail() {
    long total = pool.getCompletedTaskCount() + 1;
    Object unused =
        pool.submit(
            () -> {
              throw new IllegalStateException("card 4111");
            });
    Waits.untilCompleted(pool, total);
  }

  /** Core, max and capacity, as the pool itself tells them. */
  public String sizes() {
    int capacity = pool.getQueue().size() + pool.getQueue().remainingCapacity();
    return pool.getCorePoolSize() + "/" + pool.getMaximumPoolSize() + "/" + capacity;
  }

  public void shutdown() {
    pool.shutdown();
    Waits.until(pool::isTerminated);
  }

  private static final class Lookup implements Runnable {
    @Override
    public void run() {}
  }
}
