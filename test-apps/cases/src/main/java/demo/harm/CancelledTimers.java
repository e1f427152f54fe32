package demo.harm;

import static java.util.concurrent.TimeUnit.HOURS;

import demo.Pools;
import java.util.concurrent.ScheduledThreadPoolExecutor;

/** Timeouts that are cancelled and, as is the scheduler's default, keep their slots. */
public final class CancelledTimers {
  private final ScheduledThreadPoolExecutor scheduler;

  public CancelledTimers(String name) {
    scheduler = Pools.scheduled(name, 1);
  }

  public void run(int timers) {
    for (int i = 0; i < timers; i++) {
      scheduler.schedule(new Timeout(), 1, HOURS).cancel(false);
    }
  }

  public void purge() {
    scheduler.purge();
  }

  private static final class Timeout implements Runnable {
    @Override
    public void run() {}
  }
}
