package demo;

import static java.util.concurrent.TimeUnit.SECONDS;

import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.atomic.AtomicInteger;

/** Pools whose threads are called {@code name-1}, {@code name-2} and so on. */
public final class Pools {
  private Pools() {}

  public static ThreadFactory threads(String name) {
    AtomicInteger made = new AtomicInteger();
    return worker -> new Thread(worker, name + "-" + made.incrementAndGet());
  }

  public static ThreadPoolExecutor fixed(String name, int size) {
    return fixed(name, size, new LinkedBlockingQueue<>());
  }

  public static ThreadPoolExecutor fixed(String name, int size, BlockingQueue<Runnable> queue) {
    return new ThreadPoolExecutor(size, size, 0, SECONDS, queue, threads(name));
  }

  public static ScheduledThreadPoolExecutor scheduled(String name, int size) {
    return new ScheduledThreadPoolExecutor(size, threads(name));
  }

  /**
   * Returns once the core threads of an unused pool run, since the first of them names the pool. A
   * thread counts as active from its start until then.
   */
  public static void prestart(ThreadPoolExecutor pool) {
    pool.prestartAllCoreThreads();
    Waits.until(() -> pool.getActiveCount() == 0);
  }
}
