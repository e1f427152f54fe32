package demo.harm;

import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.SECONDS;

import demo.Pools;
import demo.Waits;
import demo.load.Ranked;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.PriorityBlockingQueue;
import java.util.concurrent.RejectedExecutionHandler;
import java.util.concurrent.ThreadPoolExecutor;
import org.jspecify.annotations.Nullable;

/** A pool that casts its tasks wherever it meets them, so that any wrapper makes it fail. */
public final class OwnObjects {
  private final List<String> seen = new CopyOnWriteArrayList<>();
  private final BlockingQueue<Runnable> queue = new PriorityBlockingQueue<>();
  private final RejectedExecutionHandler handler = (task, refuser) -> see("rejected", task);
  private final ThreadPoolExecutor pool;

  public OwnObjects(String name) {
    pool =
        new ThreadPoolExecutor(1, 1, 0, SECONDS, queue, Pools.threads(name), handler) {
          @Override
          protected void beforeExecute(Thread thread, Runnable task) {
            see("before", task);
          }

          @Override
          protected void afterExecute(Runnable task, @Nullable Throwable failure) {
            see("after", task);
          }
        };
  }

  /** Returns what the application saw, in order. */
  public String run() throws InterruptedException {
    pool.execute(new Job(0));
    Waits.until(() -> !seen.isEmpty());
    Job second = new Job(2);
    pool.execute(new Job(3));
    pool.execute(second);
    pool.execute(new Job(1));
    see("head", pool.getQueue().element());
    seen.add("removed " + pool.remove(second));
    seen.add("own queue " + pool.getQueue().equals(queue));
    seen.add("own handler " + pool.getRejectedExecutionHandler().equals(handler));
    List<Runnable> unrun = pool.shutdownNow();
    pool.awaitTermination(1, HOURS);
    unrun.forEach(task -> see("unrun", task));
    pool.execute(new Job(4));
    return String.join(", ", seen);
  }

  private void see(String where, Runnable task) {
    seen.add(where + " " + ((Job) task).number);
  }

  private static final class Job extends Ranked {
    final int number;

    Job(int number) {
      super(number);
      this.number = number;
    }

    @Override
    public void run() {
      Waits.until(new CountDownLatch(1));
    }
  }
}
