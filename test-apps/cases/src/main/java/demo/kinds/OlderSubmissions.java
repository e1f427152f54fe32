package demo.kinds;

import demo.Waits;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ForkJoinPool;

/** A fork-join pool that works off what was queued before the attach. */
public final class OlderSubmissions {
  private final ForkJoinPool pool = new ForkJoinPool(1);
  private final CountDownLatch gate = new CountDownLatch(1);

  public OlderSubmissions(int tasks) {
    CountDownLatch held = new CountDownLatch(1);
    pool.execute(
        () -> {
          held.countDown();
          Waits.until(gate);
        });
    Waits.until(held);
    for (int i = 0; i < tasks; i++) {
      pool.execute(() -> Waits.sleep(1));
    }
  }

  public void drain() {
    gate.countDown();
    Waits.until(pool::isQuiescent);
  }
}
