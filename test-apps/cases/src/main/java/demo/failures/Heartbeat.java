package demo.failures;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import demo.Pools;
import demo.Waits;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.atomic.AtomicInteger;

/** A fixed-rate task whose third run meets an exception. */
public final class Heartbeat implements Runnable {
  /** What the task does then. */
  public enum Fate {
    THROWS,
    CATCHES,
    IS_CANCELLED
  }

  private final Fate fate;
  private final ScheduledThreadPoolExecutor pool;
  private final AtomicInteger runs = new AtomicInteger();

  public Heartbeat(String name, Fate fate) {
    this.fate = fate;
    pool = Pools.scheduled(name, 1);
  }

  public void start() {
    Future<?> schedule = pool.scheduleAtFixedRate(this, 0, 50, MILLISECONDS);
    Waits.until(() -> runs.get() >= 3);
    if (fate == Fate.IS_CANCELLED) {
      schedule.cancel(true);
    }
  }

  @Override
  public void run() {
    try {
      if (runs.incrementAndGet() == 3 && fate != Fate.IS_CANCELLED) {
        throw new IllegalStateException("the registry is down");
      }
    } catch (IllegalStateException e) {
      if (fate == Fate.THROWS) {
        throw e;
      }
    }
  }
}
