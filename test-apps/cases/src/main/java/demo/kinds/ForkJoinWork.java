package demo.kinds;

import static java.util.Objects.requireNonNull;

import demo.Gate;
import demo.Waits;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinTask;
import java.util.concurrent.ForkJoinWorkerThread;
import java.util.concurrent.RecursiveTask;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Submissions to a fork-join pool. One named "common" is the common pool. */
public final class ForkJoinWork {
  private final ForkJoinPool pool;
  private @Nullable Gate gate;

  public ForkJoinWork(String name, int parallelism) {
    AtomicInteger made = new AtomicInteger();
    if (name.equals("common")) {
      // It takes effect only if nothing has touched the common pool yet.
      System.setProperty(
          "java.util.concurrent.ForkJoinPool.common.parallelism", String.valueOf(parallelism));
    }
    pool =
        name.equals("common")
            ? ForkJoinPool.commonPool()
            : new ForkJoinPool(
                parallelism,
                owner -> {
                  ForkJoinWorkerThread thread =
                      ForkJoinPool.defaultForkJoinWorkerThreadFactory.newThread(owner);
                  thread.setName(name + "-" + made.incrementAndGet());
                  return thread;
                },
                (thread, thrown) -> {},
                false);
  }

  public int parallelism() {
    return pool.getParallelism();
  }

  public void run(int tasks) {
    Work.invoices(pool, tasks);
  }

  /** The submitter may run these itself while it waits. */
  public void submitAndJoin(int tasks) {
    for (int i = 0; i < tasks; i++) {
      pool.submit(() -> "quote").join();
    }
  }

  /** Each task submits another to the same pool, and runs it while it waits. */
  public void nest(int tasks) {
    for (int i = 0; i < tasks; i++) {
      pool.submit(() -> pool.submit(new Work.Invoice(new CountDownLatch(1))).join()).join();
    }
  }

  public long recurse(int depth) {
    return pool.invoke(new Leaves(depth, false));
  }

  public long stream(int numbers) {
    return LongStream.range(0, numbers).parallel().sum();
  }

  public void failUnread() {
    Work.awaitDone(pool.submit(new Work.Refund()));
    Work.awaitDone(CompletableFuture.runAsync(ForkJoinWork::failStage, task -> pool.execute(task)));
    Work.awaitDone(pool.submit(new Leaves(3, true)));
  }

  public void failAndRead() throws InterruptedException {
    Work.read(pool.submit(new Work.Refund()));
    Work.read(CompletableFuture.runAsync(ForkJoinWork::failStage, task -> pool.execute(task)));
    Work.read(pool.submit(new Leaves(3, true)));
    pool.execute(new Work.Refund());
  }

  private static void failStage() {
    throw new IllegalArgumentException("no such stage");
  }

  public void hold(int workers) {
    gate = Gate.holding(pool, workers);
  }

  public int offer(int tasks) {
    return Work.offer(pool, tasks);
  }

  public void release() {
    requireNonNull(gate).open();
  }

  public void shutdownNow() {
    pool.shutdownNow();
    Waits.until(pool::isTerminated);
  }

  private static final class Leaves extends RecursiveTask<Long> {
    private final int depth;
    private final boolean fails;

    Leaves(int depth, boolean fails) {
      this.depth = depth;
      this.fails = fails;
    }

    @Override
    protected Long compute() {
      if (depth == 0 && fails) {
        throw new ArithmeticException("no such leaf");
      }
      if (depth == 0) {
        return 1L;
      }
      ForkJoinTask<Long> left = new Leaves(depth - 1, fails).fork();
      return new Leaves(depth - 1, false).compute() + left.join();
    }
  }
}
