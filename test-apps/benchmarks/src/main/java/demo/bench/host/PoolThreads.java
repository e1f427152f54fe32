package demo.bench.host;

import demo.bench.jvm.Agent;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.atomic.AtomicInteger;

/** Daemon threads for one measured pool. */
public final class PoolThreads implements ThreadFactory {
  private final String pool;
  private final AtomicInteger made = new AtomicInteger();

  public PoolThreads(String pool) {
    this.pool = pool;
  }

  /** A name in letters, since pools whose threads differ only in digits would share one row. */
  public static String poolName(int index) {
    StringBuilder name = new StringBuilder(Agent.POOL_PREFIX).append("pool");
    Integer.toString(index).chars().forEach(digit -> name.append((char) (digit - '0' + 'k')));
    return name.toString();
  }

  @Override
  public Thread newThread(Runnable worker) {
    Thread thread = new Thread(worker, pool + "-" + made.incrementAndGet());
    thread.setDaemon(true);
    return thread;
  }
}
