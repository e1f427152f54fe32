package demo.bench.jmh;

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
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.infra.Blackhole;

/**
 * Queues tasks behind a held worker, then lets it drain them. The two sides never overlap, so the
 * time of a task is its submitter's cost plus its worker's, with no contention between them.
 */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@OperationsPerInvocation(QueueThenDrain.TASKS)
@SuppressWarnings("NullAway.Init") // JMH calls holdWorker first.
public class QueueThenDrain {
  static final int TASKS = 1000;

  private static final ThreadLocal<String> USER = new ThreadLocal<>();

  private WatchedPools pools;
  private ExecutorService pool;
  private Gate gate = new Gate();

  @Setup
  public void holdWorker(WatchedPools pools) {
    this.pools = pools;
    pool = pools.newPool(1);
    pool.execute(gate);
    pools.sent(1);
    gate.awaitWorker();
  }

  @TearDown
  public void releaseWorker() {
    gate.open();
  }

  @Benchmark
  public void execute() {
    for (int i = 0; i < TASKS; i++) {
      pool.execute(new EmptyTask());
    }
    drain();
  }

  @Benchmark
  public void submit(Blackhole futures) {
    for (int i = 0; i < TASKS; i++) {
      futures.consume(pool.submit(new EmptyTask()));
    }
    drain();
  }

  @Benchmark
  public void tenMicroseconds() {
    for (int i = 0; i < TASKS; i++) {
      pool.execute(new BusyTask());
    }
    drain();
  }

  @Benchmark
  public void setAndRemove() {
    for (int i = 0; i < TASKS; i++) {
      pool.execute(new ContextTask());
    }
    drain();
  }

  /** The task that marks the end of this batch holds the worker for the next. */
  private void drain() {
    Gate next = new Gate();
    pool.execute(next);
    gate.open();
    next.awaitWorker();
    gate = next;
    pools.sent(TASKS + 1);
  }

  private static final class BusyTask implements Runnable {
    private static final long NANOS = 10_000;

    @Override
    public void run() {
      long start = System.nanoTime();
      while (System.nanoTime() - start < NANOS) {
        Thread.onSpinWait();
      }
    }
  }

  private static final class ContextTask implements Runnable {
    @Override
    public void run() {
      USER.set("user");
      USER.remove();
    }
  }
}
