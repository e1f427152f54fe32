package demo.attach;

import static java.util.concurrent.TimeUnit.SECONDS;

import demo.Pools;
import demo.Waits;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;

/** Overrides the pool's own hooks without calling super, and wraps its workers. */
public final class SecretivePool {
  private final LongAdder hookCalls = new LongAdder();
  private final ThreadPoolExecutor pool;

  public SecretivePool(String name) {
    ThreadFactory named = Pools.threads(name);
    ThreadFactory wrapping = worker -> named.newThread(() -> worker.run());
    pool =
        new ThreadPoolExecutor(2, 2, 0, SECONDS, new LinkedBlockingQueue<>(), wrapping) {
          @Override
          protected void beforeExecute(Thread thread, Runnable task) {
            hookCalls.increment();
          }

          @Override
          protected void afterExecute(Runnable task, @Nullable Throwable failure) {
            hookCalls.increment();
          }
        };
    Pools.prestart(pool);
  }

  /** Returns how often the subclass's hooks were called. */
  public long run(int tasks) {
    for (int i = 0; i < tasks; i++) {
      pool.execute(() -> Waits.sleep(2));
    }
    Waits.untilCompleted(pool, tasks);
    return hookCalls.sum();
  }
}
