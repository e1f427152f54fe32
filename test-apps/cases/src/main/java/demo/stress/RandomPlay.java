package demo.stress;

import demo.Waits;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.RejectedExecutionHandler;
import java.util.concurrent.Semaphore;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Plays a seeded sequence of moves on a pool, and keeps its own counts. The moves are made while
 * every worker is held, so the same seed always gives the same transcript.
 */
public final class RandomPlay {
  private static final int ROUNDS = 6;
  private static final int MOVES_A_ROUND = 25;

  private final ThreadPoolExecutor pool;
  private final Random random;
  private final boolean canEvict;
  private final String workerPrefix;
  private final StringBuilder transcript = new StringBuilder();
  private final List<Job> jobs = new ArrayList<>();
  private final List<Future<?>> futures = new ArrayList<>();
  private final AtomicLong completed = new AtomicLong();
  private final AtomicLong failed = new AtomicLong();
  private RejectedExecutionHandler policy = new ThreadPoolExecutor.AbortPolicy();
  private long submitted;
  private long rejected;

  public RandomPlay(String name, SmallPool kind, long seed) {
    pool = kind.make(name);
    workerPrefix = name;
    random = new Random(seed);
    // With nothing to evict, discard-oldest calls execute until the stack overflows.
    canEvict = kind != SmallPool.SYNCHRONOUS;
    pool.setRejectedExecutionHandler(this::reject);
  }

  /** Returns all that the program could observe. */
  public String play() {
    for (int round = 0; round <= ROUNDS; round++) {
      resize(1 + random.nextInt(3));
      CountDownLatch release = holdWorkers();
      for (int move = 0; move < MOVES_A_ROUND; move++) {
        move();
      }
      if (round == ROUNDS) {
        shutDown();
      }
      // Not getTaskCount, which takes a spare worker that has not started yet for a busy one.
      long finished =
          pool.getCompletedTaskCount() + pool.getCorePoolSize() + pool.getQueue().size();
      release.countDown();
      Waits.until(() -> pool.getCompletedTaskCount() == finished);
    }
    Waits.until(pool::isTerminated);
    submit(false, false);
    for (Job job : jobs) {
      transcript.append(job.outcome);
    }
    for (Future<?> future : futures) {
      transcript.append(outcome(future));
    }
    return transcript.toString();
  }

  /** Submitted, completed, failed and rejected. */
  public String counts() {
    return submitted + " " + completed + " " + failed + " " + rejected;
  }

  private void move() {
    int move = random.nextInt(10);
    if (move < 6) {
      submit(random.nextBoolean(), random.nextInt(4) == 0);
    } else if (move == 6 && !futures.isEmpty()) {
      transcript.append(recent(futures).cancel(false));
    } else if (move == 7 && !futures.isEmpty()) {
      transcript.append(
          pool.remove(random.nextBoolean() ? recent(jobs) : (Runnable) recent(futures)));
    } else if (move == 8) {
      pool.purge();
    } else {
      policy = randomPolicy();
    }
    transcript.append(pool.getQueue().size());
  }

  private <T> T recent(List<T> all) {
    return all.get(all.size() - 1 - random.nextInt(Math.min(5, all.size())));
  }

  private RejectedExecutionHandler randomPolicy() {
    switch (random.nextInt(canEvict ? 4 : 3)) {
      case 0:
        return new ThreadPoolExecutor.AbortPolicy();
      case 1:
        return new ThreadPoolExecutor.CallerRunsPolicy();
      case 2:
        return new ThreadPoolExecutor.DiscardPolicy();
      default:
        return new ThreadPoolExecutor.DiscardOldestPolicy();
    }
  }

  private void reject(Runnable task, ThreadPoolExecutor executor) {
    rejected++;
    if (policy instanceof ThreadPoolExecutor.DiscardOldestPolicy && !pool.isShutdown()) {
      submitted++;
    }
    policy.rejectedExecution(task, executor);
  }

  private void submit(boolean withFuture, boolean throwing) {
    Job job = new Job(throwing);
    jobs.add(job);
    submitted++;
    try {
      if (withFuture) {
        futures.add(pool.submit(job));
      } else {
        pool.execute(job);
      }
    } catch (RejectedExecutionException | IllegalStateException e) {
      transcript.append(e.getClass().getSimpleName());
    }
  }

  private void resize(int size) {
    pool.setMaximumPoolSize(Math.max(size, pool.getMaximumPoolSize()));
    pool.setCorePoolSize(size);
    pool.setMaximumPoolSize(size);
    Waits.until(() -> pool.getPoolSize() <= size);
    pool.prestartAllCoreThreads();
  }

  private CountDownLatch holdWorkers() {
    CountDownLatch release = new CountDownLatch(1);
    Semaphore held = new Semaphore(0);
    Runnable gate =
        () -> {
          held.release();
          while (release.getCount() > 0) {
            try {
              release.await();
            } catch (InterruptedException ignored) {
              // shutdownNow must not free a worker before the moves are over.
            }
          }
          completed.incrementAndGet();
        };
    policy = new ThreadPoolExecutor.AbortPolicy();
    for (int worker = 0; worker < pool.getCorePoolSize(); worker++) {
      // A synchronous queue refuses until a worker has come to wait on it.
      Waits.until(() -> offer(gate));
      held.acquireUninterruptibly();
    }
    return release;
  }

  private boolean offer(Runnable gate) {
    submitted++;
    try {
      pool.execute(gate);
      return true;
    } catch (RejectedExecutionException tooEarly) {
      return false;
    }
  }

  private void shutDown() {
    if (random.nextBoolean()) {
      pool.shutdown();
    } else {
      transcript.append(pool.shutdownNow().size());
    }
    for (int late = 0; late < 3; late++) {
      policy = randomPolicy();
      submit(true, false);
    }
  }

  private static String outcome(Future<?> future) {
    try {
      return future.isDone() ? String.valueOf(future.get()) : "pending";
    } catch (CancellationException | ExecutionException | InterruptedException e) {
      return e.getClass().getSimpleName();
    }
  }

  private final class Job implements Runnable {
    private final boolean throwing;
    volatile char outcome = '-';

    Job(boolean throwing) {
      this.throwing = throwing;
    }

    @Override
    public void run() {
      boolean onWorker = Thread.currentThread().getName().startsWith(workerPrefix);
      outcome = onWorker ? 'w' : 'c';
      completed.addAndGet(onWorker ? 1 : 0);
      if (throwing) {
        failed.addAndGet(onWorker ? 1 : 0);
        throw new IllegalStateException("as planned");
      }
    }
  }
}
