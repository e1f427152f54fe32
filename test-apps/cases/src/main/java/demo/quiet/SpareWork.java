package demo.quiet;

import com.zaxxer.hikari.HikariDataSource;
import demo.Pools;
import demo.Traffic;
import demo.Waits;
import java.sql.Connection;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** Rejections that lose nothing, and one that looks alike and does. */
public final class SpareWork {
  private final String name;

  public SpareWork(String name) {
    this.name = name;
  }

  /** More callers want a connection than the pool's adder takes requests. */
  public void burstOnHikari() throws InterruptedException {
    HikariDataSource database = new HikariDataSource();
    database.setPoolName(name);
    database.setJdbcUrl("jdbc:h2:mem:" + name);
    database.setMinimumIdle(0);
    database.setMaximumPoolSize(2);
    database.setInitializationFailTimeout(-1);
    database.setConnectionInitSql(
        "create alias if not exists pause for 'java.lang.Thread.sleep(long)'; call pause(1000)");
    Callable<Boolean> borrow =
        () -> {
          try (Connection connection = database.getConnection()) {
            return connection.isClosed();
          }
        };
    Pools.fixed(name + "-callers", 12).invokeAll(Collections.nCopies(12, borrow));
  }

  /**
   * Each is run if the thread is free, and is cancelled a while later. A caller may wait for it
   * first.
   */
  public void hints(boolean awaited) {
    ExecutorService pool =
        new ThreadPoolExecutor(
            0,
            1,
            60,
            TimeUnit.SECONDS,
            new SynchronousQueue<>(),
            Pools.threads(name),
            new ThreadPoolExecutor.DiscardPolicy());
    Traffic.every(
        50,
        name + "-scan",
        () -> {
          List<Future<?>> hints = new ArrayList<>();
          for (int i = 0; i < 4; i++) {
            hints.add(pool.submit(() -> Waits.sleep(50)));
          }
          if (awaited) {
            hints.forEach(SpareWork::await);
          }
          Waits.sleep(2000);
          hints.forEach(hint -> hint.cancel(false));
        });
  }

  private static boolean await(Future<?> hint) {
    try {
      hint.get(100, TimeUnit.MILLISECONDS);
      return true;
    } catch (TimeoutException | InterruptedException | ExecutionException gaveUp) {
      return false;
    }
  }

  /** Of two pools of one row, one is closed, gets a late event and is dropped. */
  public boolean lateEvent() throws InterruptedException, ExecutionException {
    ExecutorService closing = null;
    for (int i = 0; i < 2; i++) {
      closing = Pools.fixed(name, 1);
      closing.submit(() -> {}).get();
    }
    Objects.requireNonNull(closing).shutdown();
    try {
      closing.execute(() -> {});
      return false;
    } catch (RejectedExecutionException expected) {
      return true;
    }
  }
}
