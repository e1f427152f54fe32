package demo.leaks;

import demo.Pools;
import demo.Waits;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A pool of one thread, so that each task sees what the one before it left. */
final class Requests {
  private final ThreadPoolExecutor pool;
  private long submitted;

  Requests(String name) {
    pool = Pools.fixed(name, 1);
    Pools.prestart(pool);
  }

  /** Runs 200 tasks, each made for a user of its own. */
  void serve(Function<String, Runnable> taskForUser) {
    for (int i = 0; i < 200; i++) {
      submit(taskForUser.apply(UserContext.SECRET + i));
    }
    awaitIdle();
  }

  void submit(Runnable task) {
    pool.execute(task);
    submitted++;
  }

  void awaitIdle() {
    Waits.untilCompleted(pool, submitted);
  }

  String ask(Callable<@Nullable Object> question) throws InterruptedException, ExecutionException {
    submitted++;
    return String.valueOf(pool.submit(question).get());
  }
}
