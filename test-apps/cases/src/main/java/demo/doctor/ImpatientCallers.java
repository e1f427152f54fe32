package demo.doctor;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import com.google.common.util.concurrent.MoreExecutors;
import demo.Gate;
import demo.Pools;
import demo.Traffic;
import demo.Waits;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;

/** Callers that time out or cancel. */
public final class ImpatientCallers {
  private final ScheduledThreadPoolExecutor timeouts;
  private final String name;

  public ImpatientCallers(String name) {
    this.name = name;
    timeouts = Pools.scheduled(name + "-timeouts", 1);
    timeouts.setRemoveOnCancelPolicy(true);
  }

  /**
   * Sixty calls a second of 100 ms, each with a timeout of 500 ms. It is orTimeout, which Java 8
   * lacks.
   */
  public void callWithTimeout(int threads) {
    ExecutorService pool = Pools.fixed(name, threads);
    Runnable call =
        () -> {
          CompletableFuture<String> quote =
              CompletableFuture.supplyAsync(ImpatientCallers::quote, pool);
          Future<?> timeout =
              timeouts.schedule(
                  () -> quote.completeExceptionally(new TimeoutException()), 500, MILLISECONDS);
          quote.whenComplete((result, failure) -> timeout.cancel(false));
        };
    AtomicLong due = new AtomicLong(System.nanoTime());
    Traffic.every(
        0,
        () -> {
          call.run();
          // A fixed rate would make up for a busy machine in bursts, and those take more threads.
          long now = System.nanoTime();
          due.set(Math.max(due.get() + SECONDS.toNanos(1) / 60, now - MILLISECONDS.toNanos(50)));
          LockSupport.parkNanos(due.get() - now);
        });
  }

  private static String quote() {
    Waits.sleep(100);
    return "7.50";
  }

  /** Of 100 queued tasks, 95 are cancelled. */
  public void cancelWhileQueued(boolean byGuava) {
    ThreadPoolExecutor pool = Pools.fixed(name, 1);
    Gate gate = Gate.holding(pool, 1);
    for (int i = 0; i < 100; i++) {
      Future<?> future =
          byGuava
              ? MoreExecutors.listeningDecorator(pool).submit(ImpatientCallers::quote)
              : CompletableFuture.supplyAsync(ImpatientCallers::quote, pool);
      if (i % 20 != 0) {
        future.cancel(false);
      }
    }
    gate.open();
    Waits.untilCompleted(pool, 101);
  }
}
