package demo.load;

import demo.Pools;
import demo.Waits;
import java.util.concurrent.ThreadPoolExecutor;

/** Ten reports of 100 ms hide among two million empty tasks. */
public final class RareSlowTask {
  private static final int REPORTS = 10;
  private static final int FAST_FOR_EACH = 200_000;

  private final ThreadPoolExecutor pool;
  private final Stopwatch runs = new Stopwatch(REPORTS);

  public RareSlowTask(String name) {
    pool = Pools.fixed(name, 1);
  }

  public Stopwatch run() {
    for (int report = 0; report < REPORTS; report++) {
      for (int i = 0; i < FAST_FOR_EACH; i++) {
        ping();
        if (i == 12_345 * report) {
          report(report);
        }
      }
      Waits.untilCompleted(pool, (report + 1L) * (FAST_FOR_EACH + 1));
    }
    return runs;
  }

  private void ping() {
    pool.execute(() -> {});
  }

  private void report(int index) {
    pool.execute(
        () -> {
          runs.start(index);
          Waits.sleep(100);
          runs.stop(index);
        });
  }
}
