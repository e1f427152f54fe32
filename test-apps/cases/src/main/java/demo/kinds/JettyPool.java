package demo.kinds;

import static java.util.Objects.requireNonNull;

import demo.Gate;
import demo.Waits;
import demo.control.PacedCalls;
import org.eclipse.jetty.util.BlockingArrayQueue;
import org.eclipse.jetty.util.thread.QueuedThreadPool;
import org.jspecify.annotations.Nullable;

/** Jetty's pool without a server. */
public final class JettyPool {
  private final QueuedThreadPool pool;
  private @Nullable Gate gate;

  public JettyPool(String name, int threads, int capacity) throws Exception {
    pool = new QueuedThreadPool(threads, threads, 60_000, new BlockingArrayQueue<>(capacity));
    pool.setName(name);
    pool.setReservedThreads(0);
    pool.start();
  }

  public void run(int tasks) {
    Work.invoices(pool, tasks);
  }

  public void serve(int perSecond, int callMillis) {
    PacedCalls.onRoomyPeer(pool, perSecond, callMillis);
  }

  public void hold(int workers) {
    Waits.until(() -> pool.getIdleThreads() == pool.getThreads());
    gate = Gate.holding(pool, workers);
  }

  public int offer(int tasks) {
    return Work.offer(pool, tasks);
  }

  public void release() {
    requireNonNull(gate).open();
    Waits.until(() -> pool.getIdleThreads() == pool.getThreads());
  }

  public void fail() {
    pool.execute(new Work.Refund());
  }

  public void stop() throws Exception {
    pool.stop();
  }
}
