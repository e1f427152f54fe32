package demo.doctor;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import demo.Pools;
import demo.Traffic;
import demo.Waits;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;

/** More work than a pool takes, and loads that only look so. */
public final class Overload {
  public Overload() {}

  public void thirtyfold(String name) {
    ExecutorService pool = Pools.fixed(name, 2);
    Traffic.every(100, () -> submitOrders(pool, 30));
  }

  /** Four seconds of work at once. */
  public void burst(String name) {
    submitOrders(Pools.fixed(name, 2), 40);
  }

  private static void submitOrders(ExecutorService pool, int orders) {
    for (int i = 0; i < orders; i++) {
      pool.execute(Overload::placeOrder);
    }
  }

  private static void placeOrder() {
    Waits.sleep(200);
  }

  public void hiddenMax(String name, int core) {
    ExecutorService pool =
        new ThreadPoolExecutor(
            core, 16, 60, SECONDS, new LinkedBlockingQueue<>(), Pools.threads(name));
    Traffic.every(50, () -> submitOrders(pool, 1));
  }

  /** The queue refuses offers until the pool is at its max, and the handler queues what is left. */
  public void growsFirst(String name) {
    ReluctantQueue queue = new ReluctantQueue();
    ExecutorService pool =
        new ThreadPoolExecutor(
            2, 16, 60, SECONDS, queue, Pools.threads(name), (task, unused) -> queue.force(task));
    Traffic.every(1000, () -> submitOrders(pool, 20));
  }

  private static final class ReluctantQueue extends LinkedBlockingQueue<Runnable> {
    private static final long serialVersionUID = 1;

    @Override
    public boolean offer(Runnable task) {
      return false;
    }

    void force(Runnable task) {
      super.offer(task);
    }
  }

  public void scheduler(String name) {
    ScheduledExecutorService pool = Pools.scheduled(name, 2);
    for (int i = 0; i < 100; i++) {
      pool.scheduleAtFixedRate(() -> Waits.sleep(1), 20L * i, 2000, MILLISECONDS);
    }
  }

  public void callerRuns(String name) {
    ExecutorService pool =
        new ThreadPoolExecutor(
            1,
            1,
            0,
            SECONDS,
            new SynchronousQueue<>(),
            Pools.threads(name),
            new ThreadPoolExecutor.CallerRunsPolicy());
    Traffic.every(10, "event-loop-1", () -> submitOrders(pool, 2));
  }

  /** On the whole the pool keeps up, but each export holds the pings back. */
  public void exportsAndPings(String name) {
    ExecutorService pool = Pools.fixed(name, 1);
    Traffic.every(2000, () -> pool.execute(Overload::export));
    Traffic.every(100, () -> pool.execute(Overload::ping));
  }

  private static void export() {
    Waits.sleep(1600);
  }

  private static void ping() {}
}
