package demo.bench.host;

import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;

/** As many pools as the argument says, of ten workers. Each runs ten types of task a second. */
public final class PoolsHost {
  public static final int WORKERS_EACH = 10;

  /** From 8 microseconds to 4 milliseconds, so that the histograms have something to hold. */
  private static final List<Runnable> TASK_TYPES =
      List.of(
          () -> waitAbout(8),
          () -> waitAbout(16),
          () -> waitAbout(32),
          () -> waitAbout(64),
          () -> waitAbout(128),
          () -> waitAbout(256),
          () -> waitAbout(512),
          () -> waitAbout(1024),
          () -> waitAbout(2048),
          () -> waitAbout(4096));

  private PoolsHost() {}

  public static void main(String[] args) throws IOException {
    List<ThreadPoolExecutor> pools =
        IntStream.range(0, Integer.parseInt(args[0])).mapToObj(PoolsHost::newPool).toList();
    Load load = new Load(Duration.ofSeconds(1), () -> runEachType(pools));
    Questions.answer(load::stop);
  }

  private static ThreadPoolExecutor newPool(int index) {
    ThreadPoolExecutor pool =
        new ThreadPoolExecutor(
            WORKERS_EACH,
            WORKERS_EACH,
            0,
            TimeUnit.SECONDS,
            new LinkedBlockingQueue<>(),
            new PoolThreads(PoolThreads.poolName(index)));
    pool.prestartAllCoreThreads();
    return pool;
  }

  private static int runEachType(List<ThreadPoolExecutor> pools) {
    for (ThreadPoolExecutor pool : pools) {
      // Idle workers take turns, so a fixed order would show each worker only one type.
      int first = ThreadLocalRandom.current().nextInt(TASK_TYPES.size());
      for (int i = 0; i < TASK_TYPES.size(); i++) {
        pool.execute(TASK_TYPES.get((first + i) % TASK_TYPES.size()));
      }
    }
    return pools.size() * TASK_TYPES.size();
  }

  private static void waitAbout(long micros) {
    LockSupport.parkNanos(ThreadLocalRandom.current().nextLong(micros * 2000));
  }
}
