package demo.bench.host;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.locks.LockSupport;

/**
 * As many pools as the first argument says, each with as many threads as the second. Tasks come at
 * random, so that every row's figures move, and the first pool has a backlog.
 */
public final class RowsHost {
  private static final int TASKS_A_SECOND = 500;
  private static final int BACKLOG = 1000;

  private RowsHost() {}

  public static void main(String[] args) throws IOException {
    int threads = Integer.parseInt(args[1]);
    List<ThreadPoolExecutor> pools = new ArrayList<>();
    for (int i = 0; i < Integer.parseInt(args[0]); i++) {
      ThreadPoolExecutor pool =
          new ThreadPoolExecutor(
              threads,
              threads,
              0,
              SECONDS,
              new LinkedBlockingQueue<>(),
              new PoolThreads(PoolThreads.poolName(i)));
      pool.prestartAllCoreThreads();
      pools.add(pool);
    }
    new PoolThreads("callers").newThread(() -> feed(pools)).start();
    Questions.answer(() -> 0);
  }

  private static void feed(List<ThreadPoolExecutor> pools) {
    while (!Thread.interrupted()) {
      if (pools.get(0).getQueue().size() < BACKLOG) {
        pools.get(0).execute(() -> LockSupport.parkNanos(SECONDS.toNanos(1)));
      }
      pools
          .get(ThreadLocalRandom.current().nextInt(1, pools.size()))
          .execute(() -> LockSupport.parkNanos(MILLISECONDS.toNanos(100)));
      LockSupport.parkNanos(SECONDS.toNanos(1) / TASKS_A_SECOND);
    }
  }
}
