package demo.kinds;

import static java.util.concurrent.TimeUnit.HOURS;

import demo.Waits;
import java.util.Collections;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.locks.LockSupport;

/** A virtual thread for each task. Reflection keeps this class at Java 8. */
public final class ThreadPerTask {
  private final ExecutorService pool;
  private final CountDownLatch open = new CountDownLatch(1);

  /** With no name, the threads have none either. */
  public ThreadPerTask(String name) throws ReflectiveOperationException {
    pool =
        (ExecutorService)
            Executors.class
                .getMethod("newThreadPerTaskExecutor", ThreadFactory.class)
                .invoke(null, virtualThreads(name));
  }

  public static ThreadFactory virtualThreads(String name) throws ReflectiveOperationException {
    Class<?> builderType = Class.forName("java.lang.Thread$Builder");
    Object builder = Thread.class.getMethod("ofVirtual").invoke(null);
    if (!name.isEmpty()) {
      builderType.getMethod("name", String.class, long.class).invoke(builder, name + "-", 1L);
    }
    return (ThreadFactory) builderType.getMethod("factory").invoke(builder);
  }

  public Executor executor() {
    return pool;
  }

  public void run(int tasks) {
    Work.invoices(pool, tasks);
  }

  public void sleep(int tasks, int millis) throws InterruptedException {
    Callable<String> nap =
        () -> {
          Waits.sleep(millis);
          return "rested";
        };
    pool.invokeAll(Collections.nCopies(tasks, nap));
  }

  /** Returns when all of them are alive, each past one timed park and on to a second. */
  public void park(int threads) {
    CountDownLatch alive = new CountDownLatch(threads);
    for (int i = 0; i < threads; i++) {
      pool.submit(
          () -> {
            LockSupport.parkNanos(1_000_000);
            alive.countDown();
            // This wait must not run out: each one that does walks the latch's whole queue.
            return open.await(1, HOURS);
          });
    }
    Waits.until(alive);
  }

  public void release() {
    open.countDown();
  }

  public void fail() throws InterruptedException {
    Work.awaitDone(pool.submit(new Work.Refund()));
    Work.read(pool.submit(new Work.Refund()));
    pool.execute(new Work.Refund());
    Work.awaitDone(CompletableFuture.runAsync(new Work.Refund(), pool));
  }

  public int shutDownAndOffer(int tasks) {
    pool.shutdown();
    return Work.offer(pool, tasks);
  }
}
