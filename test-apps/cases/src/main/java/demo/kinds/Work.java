package demo.kinds;

import demo.Waits;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;

/** The application's tasks, the same for every kind of pool. */
final class Work {
  private Work() {}

  static final class Invoice implements Runnable {
    private final CountDownLatch done;

    Invoice(CountDownLatch done) {
      this.done = done;
    }

    @Override
    public void run() {
      done.countDown();
    }
  }

  static final class Refund implements Runnable {
    @Override
    public void run() {
      throw new IllegalStateException("no such payment");
    }
  }

  /** Returns when all have run. */
  static void invoices(Executor pool, int tasks) {
    CountDownLatch done = new CountDownLatch(tasks);
    for (int i = 0; i < tasks; i++) {
      pool.execute(new Invoice(done));
    }
    Waits.until(done);
  }

  /** Returns how many were rejected. */
  static int offer(Executor pool, int tasks) {
    int rejected = 0;
    for (int i = 0; i < tasks; i++) {
      try {
        pool.execute(new Invoice(new CountDownLatch(1)));
      } catch (RejectedExecutionException e) {
        rejected++;
      }
    }
    return rejected;
  }

  /** Waits without reading the outcome. */
  static void awaitDone(Future<?> future) {
    Waits.until(future::isDone);
  }

  static void read(Future<?> future) throws InterruptedException {
    try {
      future.get();
    } catch (ExecutionException ignored) {
      // Having been told is all that matters here.
    }
  }
}
