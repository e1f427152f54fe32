package demo.bench.host;

import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/**
 * Does, for as long as it lives, what could make an agent's memory grow, while keeping nothing
 * itself: pools come and go under ever new names, and tasks fail with ever new messages.
 */
@SuppressWarnings("FutureReturnValueIgnored") // Unread futures are part of the load.
public final class SoakHost {
  /** The one pool whose tasks are counted, and that the harness resizes. */
  public static final String STEADY_POOL = PoolThreads.poolName(0);

  private static final int STEADY_TASKS = 50;
  private static final ThreadLocal<String> USER = new ThreadLocal<>();

  private final ThreadPoolExecutor steady =
      new ThreadPoolExecutor(
          4, 4, 0, TimeUnit.SECONDS, new LinkedBlockingQueue<>(), new PoolThreads(STEADY_POOL));
  private final ThreadPoolExecutor overloaded =
      new ThreadPoolExecutor(
          1,
          1,
          0,
          TimeUnit.SECONDS,
          new ArrayBlockingQueue<>(4),
          new PoolThreads("overloaded"),
          new ThreadPoolExecutor.DiscardPolicy());
  private final ScheduledExecutorService timer =
      Executors.newScheduledThreadPool(1, new PoolThreads("timer"));
  private int step;

  private SoakHost() {}

  public static void main(String[] args) throws IOException {
    Load load = new Load(Duration.ofMillis(100), new SoakHost()::step);
    Questions.answer(load::stop);
  }

  private int step() {
    step++;
    int sent = runSteadyTasks();
    overload();
    schedule();
    churnPool();
    return sent;
  }

  private int runSteadyTasks() {
    String id = "order " + step;
    for (int i = 0; i < STEADY_TASKS; i++) {
      steady.execute(SoakHost::work);
    }
    steady.submit(() -> fail(id));
    CompletableFuture.runAsync(() -> fail(id), steady);
    steady.execute(() -> USER.set(id));
    return STEADY_TASKS + 3;
  }

  /** Futures are dropped, and now and then tasks leave the queue behind the pool's back. */
  private void overload() {
    for (int i = 0; i < 8; i++) {
      overloaded.submit(() -> LockSupport.parkNanos(50_000_000));
    }
    if (step % 10 == 0) {
      overloaded.getQueue().clear();
    }
  }

  private void schedule() {
    timer.schedule(SoakHost::work, 1, TimeUnit.SECONDS).cancel(false);
    timer.scheduleAtFixedRate(() -> fail("schedule"), 10, 10, TimeUnit.MILLISECONDS);
  }

  /** One pool a step: with a new name, a shared one or the JDK's; shut down, or left to the GC. */
  private void churnPool() {
    ThreadFactory threads =
        switch (step % 3) {
          case 0 -> new PoolThreads("churn-" + PoolThreads.poolName(step));
          case 1 -> new PoolThreads("connection");
          default -> Executors.defaultThreadFactory();
        };
    ThreadPoolExecutor pool =
        new ThreadPoolExecutor(2, 2, 1, TimeUnit.SECONDS, new LinkedBlockingQueue<>(), threads);
    pool.allowCoreThreadTimeOut(true);
    pool.execute(SoakHost::work);
    pool.submit(() -> fail("connection"));
    if (step % 4 != 0) {
      pool.shutdown();
    }
  }

  private static void work() {
    LockSupport.parkNanos(100_000);
  }

  private static void fail(String what) {
    throw new IllegalStateException(what + " failed");
  }
}
