package demo.stress;

import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.SECONDS;

import demo.Pools;
import demo.Waits;
import demo.threads.CrossedLocks;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;

/** Takes the agent through most of its hooks and rules at once. */
public final class EveryTrouble {
  private static final ThreadLocal<String> USER = new ThreadLocal<>();

  private final Object lock = new Object();
  private final List<Object> kept = new ArrayList<>();

  public EveryTrouble() {
    ThreadPoolExecutor crowded = Pools.fixed("crowded", 2, new ArrayBlockingQueue<>(20));
    crowded.setRejectedExecutionHandler(new ThreadPoolExecutor.DiscardPolicy());
    for (int i = 0; i < 30; i++) {
      crowded.submit(this::waitInLock);
    }

    ThreadPoolExecutor failing = Pools.fixed("failing", 1);
    failing.submit(EveryTrouble::fail);
    CompletableFuture.runAsync(EveryTrouble::fail, failing);
    for (int i = 0; i < 10; i++) {
      failing.execute(() -> USER.set(USER.get() + "ada"));
    }

    ThreadPoolExecutor starving = Pools.fixed("starving", 1);
    starving.submit(() -> starving.submit(() -> {}).get());

    ScheduledThreadPoolExecutor timers = Pools.scheduled("timers", 1);
    timers.scheduleAtFixedRate(EveryTrouble::fail, 0, 1, SECONDS);
    timers.schedule(() -> {}, 1, HOURS).cancel(false);

    ForkJoinPool forks = new ForkJoinPool(1);
    forks.submit(EveryTrouble::fail);
    kept.addAll(Arrays.asList(crowded, failing, starving, timers, forks));
    Waits.untilCompleted(failing, 12);
    new CrossedLocks("crossed", true).monitors();
    Thread dying = new Thread(EveryTrouble::fail, "dying thread");
    dying.setUncaughtExceptionHandler((dead, failure) -> {});
    dying.start();
    System.gc();
  }

  private void waitInLock() {
    synchronized (lock) {
      Waits.sleep(600_000);
    }
  }

  private static void fail() {
    throw new IllegalStateException("out of stock");
  }
}
