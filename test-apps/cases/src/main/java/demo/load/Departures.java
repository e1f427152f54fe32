package demo.load;

import static java.util.concurrent.TimeUnit.HOURS;

import demo.Gate;
import demo.Pools;
import demo.Waits;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;

/** Tasks that leave a queue without running, by each way that there is. */
public final class Departures {
  /** How they leave. */
  public enum Way {
    REMOVE,
    PURGE,
    CANCEL,
    CANCEL_TIMER,
    SHUTDOWN_NOW,
    REJECT,
    CLEAR,
    DRAIN
  }

  private final Way way;
  private final ThreadPoolExecutor pool;
  private final List<WeakReference<Object>> departed = new ArrayList<>();

  public Departures(String name, Way way) {
    this.way = way;
    if (way == Way.CANCEL_TIMER) {
      ScheduledThreadPoolExecutor scheduler = Pools.scheduled(name, 1);
      scheduler.setRemoveOnCancelPolicy(true);
      pool = scheduler;
    } else {
      pool =
          way == Way.REJECT ? Pools.fixed(name, 1, new SynchronousQueue<>()) : Pools.fixed(name, 1);
      pool.setRejectedExecutionHandler((task, refuser) -> ((Future<?>) task).cancel(false));
    }
  }

  /** One more task than this is submitted: it holds the worker meanwhile, and completes. */
  public void run(int tasks) {
    Gate gate = Gate.holding(pool, 1);
    List<Future<?>> futures = new ArrayList<>();
    for (int i = 0; i < tasks; i++) {
      Runnable task = new Letter();
      Future<?> future =
          way == Way.CANCEL_TIMER
              ? ((ScheduledExecutorService) pool).schedule(task, 1, HOURS)
              : pool.submit(task);
      futures.add(future);
      departed.add(new WeakReference<>(task));
      departed.add(new WeakReference<>(future));
    }
    takeOut(futures);
    gate.open();
    Waits.until(() -> pool.getQueue().isEmpty() && pool.getActiveCount() == 0);
  }

  private void takeOut(List<Future<?>> futures) {
    switch (way) {
      case REMOVE:
        futures.forEach(future -> pool.remove((Runnable) future));
        break;
      case PURGE:
        futures.forEach(future -> future.cancel(false));
        pool.purge();
        break;
      case CANCEL:
      case CANCEL_TIMER:
        futures.forEach(future -> future.cancel(false));
        break;
      case SHUTDOWN_NOW:
        pool.shutdownNow();
        break;
      case CLEAR:
        pool.getQueue().clear();
        break;
      case DRAIN:
        pool.getQueue().drainTo(new ArrayList<>());
        break;
      case REJECT:
        break;
    }
  }

  /** How many of the tasks and their futures somebody still holds. */
  public int stillHeld() {
    System.gc();
    departed.removeIf(task -> task.get() == null);
    return departed.size();
  }

  private static final class Letter implements Runnable {
    @Override
    public void run() {}
  }
}
