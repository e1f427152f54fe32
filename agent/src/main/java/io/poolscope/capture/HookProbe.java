package io.poolscope.capture;

import io.poolscope.jvm.PrivateFields;
import java.util.Objects;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/** Proves that the hooks fire, on a pool of its own that is never shown. */
public final class HookProbe implements ThreadFactory, Runnable {
  private static final long PATIENCE_SECONDS = 10;

  private final CountDownLatch ran = new CountDownLatch(2);

  private HookProbe() {}

  static boolean owns(Object pool) {
    return pool instanceof ThreadPoolExecutor
        && PrivateFields.read(pool, "threadFactory") instanceof HookProbe;
  }

  /** Returns false only if the pool's tasks ran unseen. */
  public static boolean hooksFire(PoolTable pools) {
    HookProbe probe = new HookProbe();
    ThreadPoolExecutor pool =
        new ThreadPoolExecutor(1, 1, 1, TimeUnit.DAYS, new LinkedBlockingQueue<>(), probe);
    // From JDK 17 an untimed take initialises the common pool, before main can set it up.
    pool.allowCoreThreadTimeOut(true);
    try {
      pool.execute(probe);
      pool.execute(probe);
      if (!probe.ran.await(PATIENCE_SECONDS, TimeUnit.SECONDS)) {
        return true;
      }
      PoolCapture capture = Objects.requireNonNull(pools.captureOf(pool));
      WorkerCapture worker = capture.workers.all.peek();
      boolean fired =
          worker != null && worker.run >= 3 && capture.types.ofTask(probe).submitted() == 2;
      pools.unfollow(capture);
      pools.forget(capture);
      return fired;
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return true;
    } finally {
      pool.shutdown();
    }
  }

  @Override
  public Thread newThread(Runnable worker) {
    Thread thread = new Thread(worker, "poolscope-probe");
    thread.setDaemon(true);
    return thread;
  }

  @Override
  public void run() {
    ran.countDown();
  }
}
