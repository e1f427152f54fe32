package demo.stress;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import demo.Pools;
import demo.Waits;
import java.lang.management.ManagementFactory;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.atomic.AtomicLong;
import javax.management.MBeanServer;
import javax.management.MalformedObjectNameException;
import javax.management.ObjectName;

/** A never-ending trickle of tasks, stages, failures and ThreadLocal uses that counts itself. */
public final class SteadyLoad {
  private static final ThreadLocal<Long> NUMBER = new ThreadLocal<>();

  private final MBeanServer server = ManagementFactory.getPlatformMBeanServer();
  private final AtomicLong submitted = new AtomicLong();
  private final AtomicLong ran = new AtomicLong();
  private final ScheduledThreadPoolExecutor producer;
  private final ThreadPoolExecutor pool;

  public SteadyLoad(String name) {
    pool = Pools.fixed(name, 3);
    producer = Pools.scheduled(name + "-producer", 1);
    Object unused = producer.scheduleWithFixedDelay(this::produce, 0, 5, MILLISECONDS);
  }

  public int mbeansOf(String domain) throws MalformedObjectNameException {
    return server.queryNames(new ObjectName(domain + ":*"), null).size();
  }

  public long submitted() {
    return submitted.get();
  }

  /** Returns how many tasks never ran. */
  public long stop() {
    producer.shutdown();
    Waits.until(producer::isTerminated);
    pool.shutdown();
    Waits.until(pool::isTerminated);
    return submitted.get() - ran.get();
  }

  private void produce() {
    submitted.addAndGet(3);
    pool.execute(this::work);
    Object unused = pool.submit(this::work);
    unused = CompletableFuture.runAsync(this::fail, pool).exceptionally(handled -> null);
  }

  private void work() {
    NUMBER.set(ran.incrementAndGet());
    NUMBER.remove();
  }

  private void fail() {
    work();
    throw new IllegalStateException("as planned");
  }
}
