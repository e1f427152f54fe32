package demo.names;

import demo.Pools;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executors;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Pools whose threads are called as in Solr, with a number for each pool, and as the shards of an
 * application.
 */
public final class CountedPools {
  public CountedPools(int earlierPools) throws InterruptedException, ExecutionException {
    Counting.POOL_NUMBER.addAndGet(earlierPools);
    Executors.newFixedThreadPool(1, new Counting("commitScheduler")).submit(() -> {}).get();
    Pools.fixed("shard-3-thread", 1).submit(() -> {}).get();
  }

  private static final class Counting implements ThreadFactory {
    static final AtomicInteger POOL_NUMBER = new AtomicInteger(1);

    private final AtomicInteger threadNumber = new AtomicInteger(1);
    private final String prefix;

    Counting(String name) {
      prefix = name + "-" + POOL_NUMBER.getAndIncrement() + "-thread-";
    }

    @Override
    public Thread newThread(Runnable worker) {
      return new Thread(worker, prefix + threadNumber.getAndIncrement());
    }
  }
}
