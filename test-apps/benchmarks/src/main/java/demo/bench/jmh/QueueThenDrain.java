package demo.bench.jmh;

import java.util.concurrent.ExecutorService;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Level;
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
@SuppressWarnings("NullAway.Init") // JMH calls makePool first.
public class QueueThenDrain {
  static final int TASKS = 1000;

  private WatchedPools pools;
  private ExecutorService pool;
  private Gate gate = new Gate();

  @Setup
  public void makePool(WatchedPools pools) {
    this.pools = pools;
    pool = pools.newPool(1);
  }

  /** For each iteration, since a held worker spins and other forks run in between. */
  @Setup(Level.Iteration)
  public void holdWorker() {
    gate = new Gate();
    pool.execute(gate);
    pools.sent(1);
    gate.awaitWorker();
  }

  @TearDown(Level.Iteration)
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
}
