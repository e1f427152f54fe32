package demo.doctor;

import demo.Pools;
import demo.Traffic;
import demo.Waits;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.ExecutorService;

/** Workers that wait for other tasks, with and without anybody left to run those. */
public final class Starvation {
  public Starvation() {}

  /** Two parents each wait for a child on their own pool. */
  public void children(String name, int threads) {
    ExecutorService pool = Pools.fixed(name, threads);
    CountDownLatch bothRun = new CountDownLatch(2);
    pool.submit(() -> parent(bothRun, pool));
    pool.submit(() -> parent(bothRun, pool));
  }

  private static int parent(CountDownLatch bothRun, ExecutorService children) throws Exception {
    bothRun.countDown();
    bothRun.await();
    return children.submit(() -> 1).get();
  }

  public void cycle(String first, String second) {
    ExecutorService one = Pools.fixed(first, 1);
    ExecutorService other = Pools.fixed(second, 1);
    CountDownLatch bothRun = new CountDownLatch(2);
    one.submit(() -> parent(bothRun, other));
    other.submit(() -> parent(bothRun, one));
  }

  public void oneWay(String waiting, String slow) {
    ExecutorService front = Pools.fixed(waiting, 3);
    ExecutorService back = Pools.fixed(slow, 1);
    Traffic.every(100, () -> front.submit(() -> back.submit(() -> Waits.sleep(500)).get()));
  }

  public void laterTaskCompletes(String name) {
    ExecutorService pool = Pools.fixed(name, 1);
    CompletableFuture<String> reply = new CompletableFuture<>();
    pool.execute(() -> reply.join());
    pool.execute(() -> reply.complete("late"));
  }

  /** The queued tasks hold the future too, but only to wait for it. */
  public void otherPoolCompletes(String name, String other) {
    ExecutorService pool = Pools.fixed(name, 1);
    CompletableFuture<String> reply = new CompletableFuture<>();
    for (int i = 0; i < 2; i++) {
      pool.execute(() -> reply.join());
    }
    Pools.fixed(other, 1)
        .execute(
            () -> {
              Waits.sleep(15_000);
              reply.complete("slow");
            });
  }

  public void composedStages(String name) {
    ExecutorService pool = Pools.fixed(name, 1);
    pool.execute(
        () ->
            CompletableFuture.allOf(
                    CompletableFuture.completedFuture(0),
                    CompletableFuture.supplyAsync(() -> 1, pool).thenApply(one -> one + 1))
                .join());
  }

  public void latch(String name) {
    ExecutorService pool = Pools.fixed(name, 1);
    pool.execute(
        () -> {
          CountDownLatch parts = new CountDownLatch(3);
          for (int i = 0; i < 3; i++) {
            pool.execute(() -> parts.countDown());
          }
          Waits.until(parts);
        });
  }

  public void completionService(String name) {
    ExecutorService pool = Pools.fixed(name, 1);
    ExecutorCompletionService<Integer> results = new ExecutorCompletionService<>(pool);
    pool.submit(
        () -> {
          results.submit(() -> 1);
          return results.take().get();
        });
  }
}
