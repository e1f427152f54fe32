package demo.harm;

import demo.Gate;
import demo.Pools;
import demo.Waits;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.ThreadPoolExecutor;

/** Shutdown hooks that still have business with pools. */
public final class ShutdownHooks {
  private static final long LATER_MILLIS = 300;

  /** A task fails now, and a hook reads the failure. */
  public void readFailureLate(String name) {
    ThreadPoolExecutor pool = Pools.fixed(name, 1);
    Future<?> failed = pool.submit(ShutdownHooks::fail);
    Waits.untilCompleted(pool, 1);
    atExit(
        () -> {
          Waits.sleep(LATER_MILLIS);
          try {
            failed.get();
          } catch (ExecutionException | InterruptedException e) {
            System.out.println("read " + e.getCause());
          }
        });
  }

  /** A hook drains the pool, in which a task then fails. */
  public void drainIntoFailure(String name) {
    ThreadPoolExecutor pool = Pools.fixed(name, 1);
    Gate gate = Gate.holding(pool, 1);
    pool.submit(ShutdownHooks::fail);
    atExit(
        () -> {
          Waits.sleep(LATER_MILLIS);
          gate.open();
          drain(pool);
        });
  }

  /** A hook waits for a pool that never ends. */
  public void waitForEver(String name) {
    ThreadPoolExecutor pool = Pools.fixed(name, 1);
    Gate.holding(pool, 1);
    atExit(() -> drain(pool));
  }

  private static void drain(ThreadPoolExecutor pool) {
    pool.shutdown();
    System.out.println("draining");
    Waits.until(pool::isTerminated);
  }

  private static void fail() {
    throw new IllegalStateException("not saved");
  }

  private static void atExit(Runnable hook) {
    Runtime.getRuntime().addShutdownHook(new Thread(hook));
  }
}
