package demo.control;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import demo.Gate;
import demo.Pools;
import demo.Waits;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.atomic.AtomicInteger;

/** A pool with 100 slots, as its own application sees it. */
public final class Tunable {
  private final String name;
  private final int threads;
  private final Line line;
  private final List<Integer> ran = new CopyOnWriteArrayList<>();
  private final AtomicInteger accepted = new AtomicInteger();
  private final Gate slowDrain = new Gate();
  private final List<Runnable> drained = new ArrayList<>();
  private final FutureTask<Integer> lateDrain = new FutureTask<>(this::drainRest);
  private volatile ThreadPoolExecutor pool;
  private volatile Gate gate = new Gate();

  public Tunable(String name, int threads, Line line) {
    this.name = name;
    this.threads = threads;
    this.line = line;
    pool = Pools.fixed(name, threads, line.of(100));
    Pools.prestart(pool);
  }

  public String sizes() {
    return pool.getCorePoolSize() + "/" + pool.getMaximumPoolSize();
  }

  public String rest() {
    return pool.getKeepAliveTime(MILLISECONDS)
        + " "
        + pool.allowsCoreThreadTimeOut()
        + " "
        + pool.getRejectedExecutionHandler().getClass().getSimpleName();
  }

  public int room() {
    return pool.getQueue().remainingCapacity();
  }

  public void setSizes(int size) {
    pool.setMaximumPoolSize(size);
    pool.setCorePoolSize(size);
  }

  public void useOwnHandler() {
    pool.setRejectedExecutionHandler((task, executor) -> task.run());
  }

  public void shutDown() {
    pool.shutdown();
  }

  public void makeAgain() {
    pool = Pools.fixed(name, threads, line.of(100));
    Pools.prestart(pool);
  }

  public void holdWorkers() {
    gate = Gate.holding(pool, threads);
  }

  /** They hold whichever workers take them, until the release. */
  public void queueSlowTasks(int tasks) {
    for (int i = 0; i < tasks; i++) {
      pool.execute(gate);
    }
  }

  /** Returns how many of the tasks the pool accepted. */
  public int offer(int tasks) {
    int before = accepted.get();
    for (int i = 0; i < tasks; i++) {
      int number = accepted.get();
      try {
        pool.execute(() -> ran.add(number));
        accepted.incrementAndGet();
      } catch (RejectedExecutionException full) {
        break;
      }
    }
    return accepted.get() - before;
  }

  /** Returns once a producer is blocked on the full queue. */
  public void startPutting() {
    parked(
        () -> {
          try {
            pool.getQueue().put(() -> ran.add(-1));
            accepted.incrementAndGet();
          } catch (InterruptedException e) {
            throw new IllegalStateException(e);
          }
        });
  }

  public int accepted() {
    return accepted.get();
  }

  /** Returns how many different tasks ran, once as many have run as were accepted. */
  public int release() {
    gate.open();
    Waits.until(() -> ran.size() >= accepted.get());
    return new TreeSet<>(ran).size();
  }

  /** What the workers have inherited from the threads that started them. */
  public Set<String> workerTraits(int workers) {
    Set<String> traits = new TreeSet<>();
    Waits.until(() -> pool.getPoolSize() == workers);
    for (Thread thread : Thread.getAllStackTraces().keySet()) {
      ThreadGroup group = thread.getThreadGroup();
      if (thread.getName().startsWith(name + "-") && group != null) {
        boolean ownLoader = thread.getContextClassLoader() == Tunable.class.getClassLoader();
        traits.add(group.getName() + " daemon=" + thread.isDaemon() + " loader=" + ownLoader);
      }
    }
    return traits;
  }

  /** One thread takes a task and keeps the queue's lock; another waits for it inside drainTo. */
  @SuppressWarnings("serial") // The list is never serialised.
  public void jamDrains() {
    Collection<Runnable> slow =
        new ArrayList<Runnable>() {
          @Override
          public boolean add(Runnable task) {
            slowDrain.run();
            task.run();
            return true;
          }
        };
    parked(() -> pool.getQueue().drainTo(slow, 1));
    parked(lateDrain);
  }

  /** Returns how many tasks the second thread got. */
  public int finishDrains() throws InterruptedException, ExecutionException {
    slowDrain.open();
    return lateDrain.get();
  }

  private int drainRest() {
    pool.getQueue().drainTo(drained);
    drained.forEach(Runnable::run);
    return drained.size();
  }

  private static void parked(Runnable work) {
    Thread thread = new Thread(work);
    thread.start();
    Waits.until(() -> thread.getState() == Thread.State.WAITING);
  }
}
