package demo.doctor;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import demo.Pools;
import demo.Waits;
import demo.failures.Charge;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinWorkerThread;
import java.util.concurrent.ScheduledExecutorService;

/** Timers on a scheduler or, from JDK 25, on a fork-join pool. */
public final class Schedules {
  private static final ThreadLocal<String> USER = new ThreadLocal<>();

  private final ScheduledExecutorService pool;

  public Schedules(String name, boolean onForkJoin) {
    pool = onForkJoin ? (ScheduledExecutorService) forkJoin(name) : Pools.scheduled(name, 2);
  }

  private static ExecutorService forkJoin(String name) {
    return new ForkJoinPool(
        2,
        owner -> {
          ForkJoinWorkerThread thread =
              ForkJoinPool.defaultForkJoinWorkerThreadFactory.newThread(owner);
          thread.setName(name + "-1");
          return thread;
        },
        null,
        false);
  }

  public void eachSecond(int runMillis) {
    pool.scheduleAtFixedRate(() -> synchronize(runMillis), 0, 1, SECONDS);
  }

  private static void synchronize(int millis) {
    Waits.sleep(millis);
  }

  public void failOnce() {
    Waits.until(pool.schedule((Callable<Void>) new Charge(), 10, MILLISECONDS)::isDone);
  }

  public void die() {
    Waits.until(pool.scheduleAtFixedRate(new Charge(), 10, 10, MILLISECONDS)::isDone);
  }

  public void leak() {
    for (int i = 0; i < 20; i++) {
      String user = "user-" + i;
      Waits.until(pool.schedule(() -> USER.set(user), 1, MILLISECONDS)::isDone);
    }
  }
}
