package demo.kinds;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import demo.Gate;
import demo.Pools;
import demo.control.PacedCalls;
import java.util.concurrent.ScheduledExecutorService;
import org.jboss.threads.EnhancedQueueExecutor;
import org.jspecify.annotations.Nullable;

/** An EnhancedQueueExecutor of a fixed size. */
public final class JBossPool {
  private final EnhancedQueueExecutor pool;
  private @Nullable Gate gate;

  public JBossPool(String name, int threads, int capacity) {
    pool =
        new EnhancedQueueExecutor.Builder()
            .setCorePoolSize(threads)
            .setMaximumPoolSize(threads)
            .setMaximumQueueSize(capacity)
            .setThreadFactory(Pools.threads(name))
            .build();
  }

  public void run(int tasks) {
    Work.invoices(pool, tasks);
  }

  public void serve(int perSecond, int callMillis) {
    PacedCalls.onRoomyPeer(pool, perSecond, callMillis);
  }

  public void hold(int workers) {
    gate = Gate.holding(pool, workers);
  }

  public void release() {
    requireNonNull(gate).open();
  }

  /** Returns how many were rejected. */
  public int offer(int tasks) {
    return Work.offer(pool, tasks);
  }

  /** Three tasks fail, and nobody hears of one. */
  public void fail() throws InterruptedException {
    pool.execute(new Work.Refund());
    Work.read(pool.submit(new Work.Refund()));
    Work.awaitDone(pool.submit(new Work.Refund()));
  }

  /** From 3.5 it has timers of its own. Two fail, and nobody hears of one. */
  public void failLater() throws InterruptedException {
    ScheduledExecutorService timers = (ScheduledExecutorService) (Object) pool;
    Work.read(timers.schedule(new Work.Refund(), 1, MILLISECONDS));
    Work.awaitDone(timers.schedule(new Work.Refund(), 1, MILLISECONDS));
  }

  /** Returns how many tasks it had queued. */
  public int stop() {
    return pool.shutdownNow().size();
  }
}
