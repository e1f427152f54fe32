package demo;

import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.function.BooleanSupplier;

/** Ways for a case to pass time or to wait, without checked exceptions. */
public final class Waits {
  private Waits() {}

  /** Stands for work that takes this long and needs no CPU. */
  public static void sleep(long millis) {
    try {
      Thread.sleep(millis);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  public static void until(CountDownLatch latch) {
    try {
      latch.await();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  public static void until(BooleanSupplier condition) {
    while (!condition.getAsBoolean()) {
      sleep(5);
    }
  }

  /** Until the pool itself says that this many tasks have left its workers. */
  public static void untilCompleted(ThreadPoolExecutor pool, long tasks) {
    until(() -> pool.getCompletedTaskCount() >= tasks && pool.getActiveCount() == 0);
  }
}
