package demo.load;

import static java.util.concurrent.TimeUnit.SECONDS;

import demo.Pools;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.ThreadPoolExecutor;

/** Core 2, max 4 and a queue of 3, filled one task at a time and then shut down step by step. */
public final class GrowingPool {
  private final ThreadPoolExecutor pool;
  private final Semaphore open = new Semaphore(0);
  private final Semaphore release = new Semaphore(0);

  public GrowingPool(String name) {
    pool =
        new ThreadPoolExecutor(
            2,
            4,
            30,
            SECONDS,
            new ArrayBlockingQueue<>(3),
            Pools.threads(name),
            new ThreadPoolExecutor.DiscardPolicy()) {
          @Override
          protected void terminated() {
            open.acquireUninterruptibly();
          }
        };
  }

  public void submit(int tasks) {
    for (int i = 0; i < tasks; i++) {
      pool.execute(() -> release.acquireUninterruptibly());
    }
  }

  public void shutdown() {
    pool.shutdown();
  }

  public void shutdownNow() {
    pool.shutdownNow();
  }

  /** The last worker then blocks in {@code terminated()}, where it holds the pool's main lock. */
  public void releaseTasks() {
    release.release(100);
  }

  public void releaseTerminated() {
    open.release();
  }
}
