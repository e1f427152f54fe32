package demo.kinds;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.SECONDS;

import demo.Gate;
import demo.Waits;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.tomcat.util.threads.TaskQueue;
import org.apache.tomcat.util.threads.TaskThreadFactory;
import org.apache.tomcat.util.threads.ThreadPoolExecutor;
import org.jspecify.annotations.Nullable;

/** Tomcat's pool without a server, set up as a connector does it. */
public final class TomcatPool {
  private final ThreadPoolExecutor pool;
  private final TaskQueue queue;
  private final AtomicBoolean refuseOnce = new AtomicBoolean();
  private @Nullable Gate gate;

  public TomcatPool(String name, int core, int max, int capacity) {
    queue =
        new TaskQueue(capacity) {
          @Override
          public boolean offer(Runnable task) {
            return !refuseOnce.getAndSet(false) && super.offer(task);
          }
        };
    pool =
        new ThreadPoolExecutor(
            core, max, 60, SECONDS, queue, new TaskThreadFactory(name + "-", true, 5));
    queue.setParent(pool);
  }

  public void run(int tasks) {
    Work.invoices(pool, tasks);
  }

  public void hold(int workers) {
    gate = Gate.holding(pool, workers);
  }

  public int offer(int tasks) {
    return Work.offer(pool, tasks);
  }

  /** As when two submitters race for the last thread: the loser is rejected, then forced in. */
  public int loseTheRace() {
    refuseOnce.set(true);
    return offer(1);
  }

  public void release() {
    requireNonNull(gate).open();
    Waits.until(() -> pool.getSubmittedCount() == 0);
  }

  public void fail() {
    pool.execute(new Work.Refund());
  }

  /** As after an undeployment: the next task is its thread's last. */
  public void renewThreads() {
    Waits.sleep(5);
    pool.contextStopping();
  }
}
