package demo.bench.jmh;

import java.util.Arrays;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/**
 * Deals tasks to 100 pools in turn, so that no two in a row go to the same one. The workers are
 * held meanwhile: otherwise each task would wake a thread, and the wake-ups would be all the cost.
 */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.Throughput)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
public class ManyPools {
  private static final int POOLS = 100;
  private static final int TASKS_EACH = 500;

  private final ExecutorService[] all = new ExecutorService[POOLS];

  @Setup
  public void makePools(WatchedPools pools) {
    Arrays.setAll(all, index -> pools.newPool(1));
  }

  @Benchmark
  @OperationsPerInvocation(POOLS * TASKS_EACH)
  public void execute(WatchedPools pools) throws InterruptedException {
    Semaphore held = new Semaphore(0);
    CountDownLatch drained = new CountDownLatch(POOLS);
    for (ExecutorService pool : all) {
      pool.execute(held::acquireUninterruptibly);
    }
    for (int i = 0; i < TASKS_EACH; i++) {
      for (ExecutorService pool : all) {
        pool.execute(new EmptyTask());
      }
    }
    for (ExecutorService pool : all) {
      pool.execute(drained::countDown);
    }
    held.release(POOLS);
    drained.await();
    pools.sent(POOLS * (TASKS_EACH + 2));
  }
}
