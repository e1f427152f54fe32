package demo.doctor;

import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import demo.Pools;
import demo.Traffic;
import demo.Waits;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;

/** Pools and tasks that nobody clears away. */
public final class Neglect {
  private final ThreadPoolExecutor workerless = Pools.fixed("workerless", 1);

  public Neglect() {}

  public void cancelledTimers(String name, boolean removeOnCancel) {
    ScheduledThreadPoolExecutor timers = Pools.scheduled(name, 1);
    timers.setRemoveOnCancelPolicy(removeOnCancel);
    for (int i = 0; i < 50_000; i++) {
      timers.schedule(() -> {}, 1, HOURS).cancel(false);
    }
  }

  public void poolForEachRequest(String name, boolean shutDown) {
    Traffic.every(500, () -> handleRequest(name, shutDown));
  }

  private static void handleRequest(String name, boolean shutDown) {
    ExecutorService pool = Pools.fixed(name, 1);
    pool.execute(() -> {});
    if (shutDown) {
      pool.shutdown();
    }
  }

  /** The pool's one thread times out, and then the factory gives no other. */
  @SuppressWarnings("NullAway") // A thread factory may return null.
  public void factoryGivesUp() {
    workerless.setKeepAliveTime(1, MILLISECONDS);
    workerless.allowCoreThreadTimeOut(true);
    workerless.execute(() -> {});
    Waits.until(() -> workerless.getPoolSize() == 0);
    workerless.setThreadFactory(worker -> null);
    workerless.execute(() -> {});
  }

  public void awaitsOwnTermination(String name) {
    ExecutorService pool = Pools.fixed(name, 2);
    pool.submit(() -> closeDown(pool));
  }

  private static boolean closeDown(ExecutorService pool) throws InterruptedException {
    pool.shutdown();
    return pool.awaitTermination(1, HOURS);
  }

  /** Blocks for good in terminated(), which holds the pool's main lock. */
  public void blocksWhileTerminating(String name) {
    CountDownLatch entered = new CountDownLatch(1);
    ExecutorService pool =
        new ThreadPoolExecutor(1, 1, 0, SECONDS, new LinkedBlockingQueue<>(), Pools.threads(name)) {
          @Override
          protected void terminated() {
            entered.countDown();
            Waits.until(new CountDownLatch(1));
          }
        };
    pool.execute(pool::shutdown);
    Waits.until(entered);
  }
}
