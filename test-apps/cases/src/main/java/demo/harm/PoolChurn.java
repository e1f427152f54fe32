package demo.harm;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import demo.Pools;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;

/** Makes pools by the thousand and drops them, every other one without a shutdown. */
public final class PoolChurn {
  // Odd, so that both halves get tasks. Threads for all would take most of the time.
  private static final int ONE_TASK_IN = 51;

  private int made;
  private int ran;

  /** Returns how many tasks have run in all. Each ran on a pool with a name of its own. */
  public int churn(int pools) throws InterruptedException, ExecutionException {
    for (int i = 0; i < pools; i++) {
      ThreadPoolExecutor pool =
          new ThreadPoolExecutor(
              0,
              1,
              1,
              MILLISECONDS,
              new LinkedBlockingQueue<>(),
              Pools.threads("tenant-" + inLetters(made++)));
      if (made % ONE_TASK_IN == 0) {
        pool.submit(() -> ran++).get();
      }
      if (made % 2 == 0) {
        pool.shutdown();
      }
    }
    return ran;
  }

  private static String inLetters(int number) {
    StringBuilder letters = new StringBuilder();
    String.valueOf(number).chars().forEach(digit -> letters.append((char) (digit - '0' + 'p')));
    return letters.toString();
  }
}
