package demo.harm;

import demo.Waits;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;

/** Eight threads load classes at once, among them those that an agent weaves or needs itself. */
public final class ClassLoadStorm {
  private static final String[] CLASSES = {
    "java.util.concurrent.ThreadLocalRandom",
    "java.util.concurrent.ScheduledThreadPoolExecutor",
    "java.util.concurrent.ScheduledThreadPoolExecutor$ScheduledFutureTask",
    "java.util.concurrent.ThreadPoolExecutor$Worker",
    "java.util.concurrent.ThreadPoolExecutor$DiscardOldestPolicy",
    "java.util.concurrent.CompletableFuture",
    "java.util.concurrent.CompletableFuture$AsyncRun",
    "java.util.concurrent.ExecutorCompletionService$QueueingFuture",
    "java.util.concurrent.ArrayBlockingQueue",
    "java.util.concurrent.ForkJoinPool",
    "java.util.concurrent.atomic.LongAdder",
    "demo.harm.WebApp",
    "demo.load.Flood",
    "demo.names.OrderService",
  };

  /** Returns what was thrown. */
  public List<Throwable> run() throws InterruptedException {
    List<Throwable> thrown = new CopyOnWriteArrayList<>();
    CountDownLatch start = new CountDownLatch(1);
    List<Thread> threads = new ArrayList<>();
    for (int i = 0; i < 8; i++) {
      int offset = i;
      Thread thread = new Thread(() -> load(start, offset));
      thread.setUncaughtExceptionHandler((dead, failure) -> thrown.add(failure));
      thread.start();
      threads.add(thread);
    }
    start.countDown();
    for (Thread thread : threads) {
      thread.join();
    }
    return thrown;
  }

  private static void load(CountDownLatch start, int offset) {
    Waits.until(start);
    for (int round = 0; round < 5; round++) {
      try (IsolatingLoader loader = new IsolatingLoader()) {
        for (int i = 0; i < CLASSES.length; i++) {
          Class.forName(CLASSES[(i + offset) % CLASSES.length], true, loader);
        }
      } catch (ClassNotFoundException | IOException e) {
        throw new IllegalStateException(e);
      }
    }
  }
}
