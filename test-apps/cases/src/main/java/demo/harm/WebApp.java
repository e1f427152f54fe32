package demo.harm;

import static java.util.concurrent.TimeUnit.SECONDS;

import demo.Pools;
import demo.Waits;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.function.Consumer;

/** An application whose classes get everywhere: pool, threads, tasks, exceptions and context. */
public final class WebApp implements Consumer<ExecutorService>, AutoCloseable {
  private static final ThreadLocal<Session> SESSION = new ThreadLocal<>();
  private static final ThreadLocal<String> USER = new ThreadLocal<>();

  private final ThreadPoolExecutor pool =
      new ThreadPoolExecutor(
          1,
          1,
          0,
          SECONDS,
          new LinkedBlockingQueue<>(),
          Pools.threads("webapp"),
          (task, refuser) -> {}) {};

  @Override
  public void accept(ExecutorService container) {
    for (int i = 0; i < 20; i++) {
      String user = "user-" + i;
      pool.execute(() -> SESSION.set(new Session(user)));
      pool.submit(WebApp::fail);
      // A value of the application's own class would pin its loader with no agent to blame.
      container.execute(() -> USER.set(user));
      container.submit(WebApp::fail);
    }
  }

  private static void fail() {
    throw new OutOfStock();
  }

  @Override
  public void close() {
    pool.shutdown();
    Waits.until(pool::isTerminated);
  }

  private static final class Session {
    @SuppressWarnings("unused") // It is what makes a session somebody's context.
    final String user;

    Session(String user) {
      this.user = user;
    }
  }

  private static final class OutOfStock extends RuntimeException {}
}
