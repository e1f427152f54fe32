package demo.failures;

import demo.Pools;
import demo.Traffic;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.atomic.AtomicInteger;

/** Ten tasks a second, of which one in so many throws, and nobody notices. */
public final class EveryTaskFails {
  private final List<Future<?>> kept = new ArrayList<>();
  private final AtomicInteger runs = new AtomicInteger();
  private final ExecutorService pool;
  private final int oneIn;

  public EveryTaskFails(String name, int oneIn) {
    this.oneIn = oneIn;
    ThreadFactory threads = Pools.threads(name);
    pool =
        Executors.newFixedThreadPool(
            2,
            worker -> {
              Thread thread = threads.newThread(worker);
              thread.setUncaughtExceptionHandler((dead, failure) -> {});
              return thread;
            });
  }

  public void withSilentHandler() {
    Traffic.every(100, () -> pool.execute(this::charge));
  }

  public void intoKeptFutures() {
    Traffic.every(100, () -> kept.add(pool.submit(this::charge)));
  }

  /** As a test suite does. */
  public void andIsRead() {
    Traffic.every(
        100,
        () ->
            CompletableFuture.runAsync(this::charge, pool).exceptionally(expected -> null).join());
  }

  private void charge() {
    if (runs.incrementAndGet() % oneIn == 0) {
      new Charge().run();
    }
  }
}
