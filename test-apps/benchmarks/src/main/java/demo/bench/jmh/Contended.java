package demo.bench.jmh;

import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Threads;

/** Four producers feed four workers. Each waits for its batch, which bounds the queue. */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.Throughput)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@SuppressWarnings("NullAway.Init") // JMH calls makePool first.
public class Contended {
  private static final int TASKS = 1000;

  private ExecutorService pool;

  @Setup
  public void makePool(WatchedPools pools) {
    pool = pools.newPool(4);
  }

  @Benchmark
  @Threads(4)
  @OperationsPerInvocation(TASKS)
  public void execute(WatchedPools pools) throws InterruptedException {
    for (int i = 0; i < TASKS; i++) {
      pool.execute(new EmptyTask());
    }
    CountDownLatch drained = new CountDownLatch(1);
    pool.execute(drained::countDown);
    drained.await();
    pools.sent(TASKS + 1);
  }
}
