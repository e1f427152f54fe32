package demo.bench.jmh;

import demo.bench.host.PoolThreads;
import demo.bench.jvm.Agent;
import demo.bench.jvm.Contender;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.binder.jvm.ExecutorServiceMetrics;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.LongSupplier;
import org.dromara.dynamictp.core.aware.AwareManager;
import org.dromara.dynamictp.core.executor.DtpExecutor;
import org.dromara.dynamictp.core.support.ExecutorWrapper;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/**
 * Makes a fork's pools the way its contender's users do, and fails the fork unless the contender
 * really measured their tasks.
 */
@State(Scope.Benchmark)
public class WatchedPools {
  public static final String CONTENDER_PROPERTY = "bench.contender";
  public static final String AGENT_URL_PROPERTY = "bench.agentUrl";

  private final Contender contender =
      Contender.valueOf(System.getProperty(CONTENDER_PROPERTY, Contender.BARE.name()));
  private final Agent agent = new Agent(System.getProperty(AGENT_URL_PROPERTY, ""));
  private final LongAdder sent = new LongAdder();
  private final LongAdder rejected = new LongAdder();
  private final List<ExecutorService> pools = new ArrayList<>();
  private final List<LongSupplier> micrometerCounts = new ArrayList<>();
  private final List<ExecutorWrapper> dynamicTps = new ArrayList<>();

  /** The agent goes on starting after {@code main} has, which must not eat the warm-up. */
  @Setup
  public void awaitAgent() throws IOException, InterruptedException {
    if (contender.isPoolscope()) {
      agent.awaitListening();
    }
  }

  @TearDown
  public void checkCounts() throws IOException, InterruptedException {
    if (contender.isPoolscope()) {
      agent.awaitCompleted(sent.sum());
      agent.requireRejected(rejected.sum());
    }
    if (contender == Contender.SAMPLING_OFF) {
      agent.requireTimedWaits();
    }
    pools.forEach(ExecutorService::shutdown);
    for (ExecutorService pool : pools) {
      require(pool.awaitTermination(30, TimeUnit.SECONDS), "a pool did not drain");
    }
    if (contender == Contender.MICROMETER) {
      long timed = micrometerCounts.stream().mapToLong(LongSupplier::getAsLong).sum();
      require(timed == sent.sum(), sent + " tasks ran, but Micrometer timed " + timed);
    }
    for (ExecutorWrapper pool : dynamicTps) {
      var figures = pool.getThreadPoolStatProvider().getPerformanceProvider().getSnapshotAndReset();
      require(figures.getTps() > 0, "DynamicTp timed no task");
    }
  }

  /** A fixed pool with an unbounded linked queue. */
  ExecutorService newPool(int workers) {
    return newPool(workers, new LinkedBlockingQueue<>());
  }

  ExecutorService newPool(int workers, BlockingQueue<Runnable> queue) {
    String name = PoolThreads.poolName(pools.size());
    ExecutorService pool =
        switch (contender) {
          case MICROMETER -> micrometer(name, workers, queue);
          case DYNAMICTP -> dynamicTp(name, workers, queue);
          default -> plain(name, workers, queue);
        };
    pools.add(pool);
    return pool;
  }

  /** One worker, an array queue and the discard policy. Only Poolscope watches it. */
  ExecutorService newDiscardingPool(int capacity) {
    ExecutorService pool =
        new ThreadPoolExecutor(
            1,
            1,
            0,
            TimeUnit.SECONDS,
            new ArrayBlockingQueue<>(capacity),
            new PoolThreads(PoolThreads.poolName(pools.size())),
            new ThreadPoolExecutor.DiscardPolicy());
    pools.add(pool);
    return pool;
  }

  void rejected(long tasks) {
    rejected.add(tasks);
  }

  /** Benchmarks report here every task that a pool accepts from them. */
  void sent(int tasks) {
    sent.add(tasks);
  }

  private static ExecutorService plain(String name, int workers, BlockingQueue<Runnable> queue) {
    return new ThreadPoolExecutor(
        workers, workers, 0, TimeUnit.SECONDS, queue, new PoolThreads(name));
  }

  private ExecutorService micrometer(String name, int workers, BlockingQueue<Runnable> queue) {
    MeterRegistry registry = new SimpleMeterRegistry();
    ExecutorService pool =
        ExecutorServiceMetrics.monitor(registry, plain(name, workers, queue), name);
    micrometerCounts.add(registry.get("executor").timer()::count);
    return pool;
  }

  private ExecutorService dynamicTp(String name, int workers, BlockingQueue<Runnable> queue) {
    DtpExecutor pool =
        new DtpExecutor(workers, workers, 0, TimeUnit.SECONDS, queue, new PoolThreads(name));
    pool.setThreadPoolName(name);
    // Its Spring starter does this for each pool; it is what turns the task statistics on.
    ExecutorWrapper wrapper = ExecutorWrapper.of(pool);
    AwareManager.register(wrapper);
    dynamicTps.add(wrapper);
    return pool;
  }

  private static void require(boolean condition, String otherwise) {
    if (!condition) {
      throw new IllegalStateException(otherwise);
    }
  }
}
