package demo.bench.jmh;

import java.util.concurrent.ExecutorService;
import java.util.concurrent.LinkedBlockingQueue;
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

/**
 * Each task is submitted after the worker has ended its last run and found the queue empty, so the
 * end of that run cannot serve as the start of this one. The worker submits the task itself, from
 * inside {@code take}, because a wake-up would cost a hundred times what is being measured.
 */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@OperationsPerInvocation(AfterIdle.TASKS)
@SuppressWarnings("NullAway.Init") // JMH calls makePool first.
public class AfterIdle {
  static final int TASKS = 1000;

  private WatchedPools pools;
  private ExecutorService pool;
  private Gate gate = new Gate();

  /** Set while the worker is held. Opening the gate publishes it. */
  private int toSubmit;

  @Setup
  public void makePool(WatchedPools pools) {
    this.pools = pools;
    pool = pools.newPool(1, new SelfFillingQueue());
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

  /** The last task of this batch is the gate that holds the worker for the next. */
  @Benchmark
  public void execute() {
    Gate holding = gate;
    gate = new Gate();
    toSubmit = TASKS;
    holding.open();
    gate.awaitWorker();
    pools.sent(TASKS);
  }

  @SuppressWarnings("serial")
  private final class SelfFillingQueue extends LinkedBlockingQueue<Runnable> {
    @Override
    public Runnable take() throws InterruptedException {
      if (toSubmit > 0) {
        toSubmit--;
        pool.execute(toSubmit == 0 ? gate : new EmptyTask());
      }
      return super.take();
    }
  }
}
