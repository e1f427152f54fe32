package demo.bench.jmh;

import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/**
 * Offers tasks to a pool whose only worker is blocked and whose queue is full. It discards them.
 */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@OperationsPerInvocation(Rejection.TASKS)
@SuppressWarnings("NullAway.Init") // JMH calls fillPool first.
public class Rejection {
  public static final String QUEUED = "queued";
  static final int TASKS = 100;

  @Param("4000")
  public int queued;

  // Not a Gate: the worker is held while other forks take their turns, so it must not spin.
  private final Semaphore release = new Semaphore(0);
  private WatchedPools pools;
  private ExecutorService pool;
  private long rejected;

  @Setup
  public void fillPool(WatchedPools pools) throws InterruptedException {
    this.pools = pools;
    pool = pools.newDiscardingPool(queued);
    CountDownLatch held = new CountDownLatch(1);
    pool.execute(
        () -> {
          held.countDown();
          release.acquireUninterruptibly();
        });
    held.await();
    for (int i = 0; i < queued; i++) {
      pool.execute(new EmptyTask());
    }
    pools.sent(queued + 1);
  }

  @TearDown
  public void releaseWorker() {
    pools.rejected(rejected);
    release.release();
  }

  @Benchmark
  public void execute() {
    for (int i = 0; i < TASKS; i++) {
      pool.execute(new EmptyTask());
    }
    rejected += TASKS;
  }
}
