package demo.harm;

import static java.util.concurrent.TimeUnit.HOURS;

import demo.Gate;
import demo.Pools;
import demo.Waits;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;

/** Does to a deep queue, for each of its tasks, what costs the bare pool next to nothing. */
public final class DeepQueue {
  /** What is done. */
  public enum Step {
    REJECT,
    DISCARD_OLDEST,
    REMOVE,
    CANCEL_TIMER,
    PURGE,
    SHUTDOWN_NOW,
    FAIL
  }

  /** One for all, since a stack for each would fill the heap. */
  private final RuntimeException failure = new IllegalStateException("declined");

  private final Step step;
  private final int depth;
  private final ThreadPoolExecutor pool;

  public DeepQueue(String name, Step step, int depth) {
    this.step = step;
    this.depth = depth;
    if (step == Step.CANCEL_TIMER) {
      ScheduledThreadPoolExecutor scheduler = Pools.scheduled(name, 1);
      scheduler.setRemoveOnCancelPolicy(true);
      pool = scheduler;
    } else {
      pool = Pools.fixed(name, 1, new LinkedBlockingQueue<>(depth));
    }
    pool.setRejectedExecutionHandler(
        step == Step.DISCARD_OLDEST
            ? new ThreadPoolExecutor.DiscardOldestPolicy()
            : new ThreadPoolExecutor.DiscardPolicy());
  }

  /** One task more than the depth is submitted first: it holds the worker meanwhile. */
  public void run(int overflow) {
    Gate gate = Gate.holding(pool, 1);
    List<Runnable> queued = new ArrayList<>();
    for (int i = 0; i < depth; i++) {
      queued.add(enqueue());
    }
    for (int i = 0; i < overflow; i++) {
      pool.execute(new Parcel());
    }
    takeOut(queued);
    gate.open();
    Waits.until(() -> pool.getQueue().isEmpty() && pool.getActiveCount() == 0);
    if (step == Step.FAIL) {
      queued.forEach(task -> read((Future<?>) task));
    }
  }

  private Runnable enqueue() {
    switch (step) {
      case CANCEL_TIMER:
        return (Runnable) ((ScheduledExecutorService) pool).schedule(new Parcel(), 1, HOURS);
      case PURGE:
        return (Runnable) pool.submit(new Parcel());
      case FAIL:
        return (Runnable) pool.submit(this::fail);
      default:
        Runnable task = new Parcel();
        pool.execute(task);
        return task;
    }
  }

  private void takeOut(List<Runnable> queued) {
    if (step == Step.REMOVE) {
      queued.forEach(pool::remove);
    } else if (step == Step.SHUTDOWN_NOW) {
      pool.shutdownNow();
    } else if (step == Step.CANCEL_TIMER || step == Step.PURGE) {
      queued.forEach(task -> ((Future<?>) task).cancel(false));
      pool.purge();
    }
  }

  private void fail() {
    throw failure;
  }

  private static void read(Future<?> future) {
    try {
      future.get();
    } catch (ExecutionException | InterruptedException expected) {
      // Reading it is the point.
    }
  }

  private static final class Parcel implements Runnable {
    @Override
    public void run() {}
  }
}
