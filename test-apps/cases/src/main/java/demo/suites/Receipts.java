package demo.suites;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/** The code that the suites test. Each kind of fault throws an exception of its own. */
final class Receipts {
  private static final ExecutorService MAIL = daemons("mail");
  private static final ExecutorService ARCHIVE = daemons("archive");
  private static final CountDownLatch BOTH_BEGUN = new CountDownLatch(2);

  private Receipts() {}

  static ExecutorService daemons(String name) {
    return Executors.newFixedThreadPool(
        2,
        work -> {
          Thread thread = new Thread(work, name);
          thread.setDaemon(true);
          return thread;
        });
  }

  /** Returns when two tests run at once. */
  static void overlap() throws InterruptedException {
    BOTH_BEGUN.countDown();
    if (!BOTH_BEGUN.await(1, TimeUnit.MINUTES)) {
      throw new AssertionError("The tests do not run in parallel");
    }
  }

  static Future<?> send(String message) {
    return done(
        MAIL.submit(
            () -> {
              throw new IllegalStateException(message);
            }));
  }

  static void sendAndRead() throws InterruptedException {
    try {
      send("expected").get();
      throw new AssertionError("It should have failed");
    } catch (ExecutionException expected) {
      // A careful test.
    }
  }

  static void archiveThroughMail() throws InterruptedException, ExecutionException {
    done(MAIL.submit(Receipts::archive).get());
  }

  private static Future<?> archive() {
    return ARCHIVE.submit(
        () -> {
          throw new ArithmeticException();
        });
  }

  static void warmUp() {
    done(
        MAIL.submit(
            () -> {
              throw new ArrayStoreException();
            }));
  }

  static void print() {
    done(
        CompletableFuture.runAsync(
            () -> {
              throw new UnsupportedOperationException();
            }));
  }

  static Future<?> done(Future<?> future) {
    while (!future.isDone()) {
      LockSupport.parkNanos(1_000_000);
    }
    return future;
  }
}
