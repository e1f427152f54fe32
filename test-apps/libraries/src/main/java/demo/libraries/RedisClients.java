package demo.libraries;

import demo.Pools;
import demo.Traffic;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ExecutionException;
import org.redisson.Redisson;
import org.redisson.api.RLock;
import org.redisson.api.RedissonClient;
import org.redisson.config.Config;
import redis.clients.jedis.Jedis;

/** A lock in Redis, and loops that wait there for work. */
public final class RedisClients {
  private final String name;
  private final int port;

  public RedisClients(String name, int port) {
    this.name = name;
    this.port = port;
  }

  private RedissonClient redisson() {
    Config config = new Config().setNettyThreads(2).setThreads(2);
    config
        .useSingleServer()
        .setAddress("redis://127.0.0.1:" + port)
        .setConnectionMinimumIdleSize(2)
        .setTimeout(30_000);
    return Redisson.create(config);
  }

  @SuppressWarnings("LockNotBeforeTry") // That is the fault.
  public void lock(boolean releases) throws InterruptedException, ExecutionException {
    RLock lock = redisson().getLock(name);
    Pools.fixed(name + "-import", 1)
        .submit(
            () -> {
              lock.lock();
              if (releases) {
                lock.unlock();
              }
            })
        .get();
    Traffic.serve(name, 2, () -> reserve(lock));
  }

  private static boolean reserve(RLock lock) {
    lock.lock();
    try {
      return true;
    } finally {
      lock.unlock();
    }
  }

  public void takeWithRedisson() {
    BlockingQueue<String> jobs = redisson().getBlockingQueue(name);
    Pools.fixed(name, 1).submit(() -> consume(jobs));
  }

  private static int consume(BlockingQueue<String> jobs) throws InterruptedException {
    return jobs.take().length();
  }

  public void popWithJedis() {
    Pools.fixed(name, 1).submit(this::pop);
  }

  private List<String> pop() {
    try (Jedis jedis = new Jedis("127.0.0.1", port)) {
      return jedis.brpop(0, name);
    }
  }
}
