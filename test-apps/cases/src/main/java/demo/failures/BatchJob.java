package demo.failures;

import demo.Pools;
import demo.Waits;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.ThreadPoolExecutor;

/** Keeps the future of a failed task, and reads it last or never. */
public final class BatchJob {
  private final ThreadPoolExecutor pool;
  private final Future<?> future;

  public BatchJob(String name) {
    pool = Pools.fixed(name, 1);
    future = pool.submit((Runnable) new Charge());
    Waits.untilCompleted(pool, 1);
  }

  public String read() throws InterruptedException {
    try {
      return String.valueOf(future.get());
    } catch (ExecutionException e) {
      return String.valueOf(e.getCause());
    }
  }
}
