package demo.harm;

import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import demo.Gate;
import demo.Pools;
import demo.Waits;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinWorkerThread;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Four pools that do the same in every round. They are healthy, but for the rejections: each
 * failure is read, and each ThreadLocal is removed.
 */
public final class KnownLoad {
  /** How many tasks of each sort a round has. */
  public static final int EACH = 10;

  private static final ThreadLocal<String> USER = new ThreadLocal<>();

  private final List<Throwable> errors = new CopyOnWriteArrayList<>();
  private final AtomicInteger ran = new AtomicInteger();
  private final ThreadPoolExecutor mixed;
  private final ThreadPoolExecutor bounded;
  private final ScheduledThreadPoolExecutor timers;
  private final ForkJoinPool forkJoin;
  private long rounds;

  /** The pools are called prefix-mixed, prefix-bounded, prefix-timers and prefix-forkjoin. */
  public KnownLoad(String prefix) {
    mixed = watched(Pools.fixed(prefix + "-mixed", 2));
    bounded = watched(Pools.fixed(prefix + "-bounded", 1, new ArrayBlockingQueue<>(EACH)));
    timers = watched(Pools.scheduled(prefix + "-timers", 1));
    timers.setRemoveOnCancelPolicy(true);
    forkJoin =
        new ForkJoinPool(
            2,
            pool -> {
              ForkJoinWorkerThread thread = new ForkJoinWorkerThread(pool) {};
              thread.setName(prefix + "-forkjoin-1");
              return thread;
            },
            this::died,
            false);
  }

  /** Returns when the pools are at rest. It throws unless all went as it does without an agent. */
  public void round() throws InterruptedException, ExecutionException {
    rounds++;
    succeedAndFail();
    overflow();
    scheduleAndCancel();
    submitToForkJoin();
    if (!errors.isEmpty()) {
      throw new IllegalStateException("a worker died of " + errors, errors.get(0));
    }
    require(ran.get() == rounds * (8 * EACH + 1), ran + " tasks ran in " + rounds + " rounds");
  }

  private void succeedAndFail() throws InterruptedException, ExecutionException {
    List<Future<Integer>> results = new ArrayList<>();
    List<Future<?>> failures = new ArrayList<>();
    for (int i = 0; i < EACH; i++) {
      mixed.execute(new Parcel());
      mixed.execute(this::serveUser);
      results.add(mixed.submit(ran::incrementAndGet));
      results.add(CompletableFuture.supplyAsync(ran::incrementAndGet, mixed));
      failures.add(mixed.submit(this::decline));
    }
    // This one ends its worker, so that new workers start all along.
    mixed.execute(this::decline);
    for (Future<Integer> result : results) {
      require(result.get() > 0, "a future has a wrong result");
    }
    for (Future<?> failure : failures) {
      requireDeclined(failure);
    }
    Waits.untilCompleted(mixed, rounds * (5 * EACH + 1));
  }

  private void overflow() {
    Gate gate = Gate.holding(bounded, 1);
    int rejected = 0;
    for (int i = 0; i < 2 * EACH; i++) {
      try {
        bounded.execute(new Parcel());
      } catch (RejectedExecutionException full) {
        rejected++;
      }
    }
    gate.open();
    require(rejected == EACH, rejected + " tasks were rejected");
    Waits.untilCompleted(bounded, rounds * (EACH + 1));
  }

  private void scheduleAndCancel() {
    for (int i = 0; i < EACH; i++) {
      timers.schedule(new Parcel(), 1, MILLISECONDS);
      require(timers.schedule(this::serveUser, 1, HOURS).cancel(false), "a timer ran too early");
    }
    Waits.untilCompleted(timers, rounds * EACH);
  }

  /** It does not join, since a thread that joins may run the task itself. */
  private void submitToForkJoin() {
    List<Future<?>> tasks = new ArrayList<>();
    for (int i = 0; i < EACH; i++) {
      tasks.add(forkJoin.submit(new Parcel()));
    }
    Waits.until(() -> tasks.stream().allMatch(Future::isDone) && forkJoin.isQuiescent());
  }

  private void serveUser() {
    USER.set("ada");
    try {
      ran.incrementAndGet();
    } finally {
      USER.remove();
    }
  }

  private void decline() {
    ran.incrementAndGet();
    throw new Declined();
  }

  private static void requireDeclined(Future<?> failure) throws InterruptedException {
    try {
      failure.get();
      throw new IllegalStateException("a future has lost its failure");
    } catch (ExecutionException failed) {
      require(failed.getCause() instanceof Declined, "a future failed with " + failed.getCause());
    }
  }

  private <P extends ThreadPoolExecutor> P watched(P pool) {
    ThreadFactory named = pool.getThreadFactory();
    pool.setThreadFactory(
        worker -> {
          Thread thread = named.newThread(worker);
          thread.setUncaughtExceptionHandler(this::died);
          return thread;
        });
    return pool;
  }

  private void died(Thread worker, Throwable cause) {
    if (!(cause instanceof Declined)) {
      errors.add(new IllegalStateException(worker.getName() + ": " + cause, cause));
    }
  }

  private static void require(boolean condition, String otherwise) {
    if (!condition) {
      throw new IllegalStateException(otherwise);
    }
  }

  private final class Parcel implements Runnable {
    @Override
    public void run() {
      ran.incrementAndGet();
    }
  }

  private static final class Declined extends RuntimeException {
    private static final long serialVersionUID = 1;
  }
}
