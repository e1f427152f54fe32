package io.poolscope.control;

import static io.poolscope.model.ChangeRefused.Why.UNAVAILABLE;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.stream.Collectors.toSet;

import io.poolscope.jvm.OnDemandThreads;
import io.poolscope.model.Change;
import io.poolscope.model.ChangeRefused;
import io.poolscope.pool.LivePool;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Runs work on pools, one job for each pool at a time, each on a thread of its own. A setter that
 * never returns thus costs one thread and its own pool's turn, and holds up nobody else.
 */
final class PoolJobs {
  private static final int MAX_RUNNING = 16;
  private static final long TURN_MILLIS = 3000;
  private static final long ANSWER_MILLIS = 6000;
  private static final long UPKEEP_MILLIS = 250;

  private final OnDemandThreads runners;
  private final Set<Long> busyPools = new HashSet<>();
  private int running;
  private boolean closed;

  PoolJobs(ThreadFactory threads) {
    runners = new OnDemandThreads(threads);
  }

  /** One piece of work, whose caller may give up on it. */
  static final class Job {
    private final CountDownLatch done = new CountDownLatch(1);
    private final AtomicBoolean decided = new AtomicBoolean();
    private volatile @Nullable Change result;
    private volatile @Nullable ChangeRefused refusal;

    /** False if the caller has been told that nothing changed. Otherwise it now waits on. */
    boolean keep() {
      return decided.compareAndSet(false, true);
    }

    boolean isAbandoned() {
      return decided.get();
    }
  }

  /** For a request, which gets an answer in time whatever the pool does. */
  Change call(List<LivePool> pools, Function<Job, Change> work) {
    try {
      Job job = start(pools, TURN_MILLIS, each -> each.result = work.apply(each));
      if (job == null) {
        throw new ChangeRefused(
            UNAVAILABLE,
            "An earlier change has not finished, or the agent is leaving. Try again; a thread dump"
                + " shows what poolscope-control waits for.");
      }
      if (!awaitUninterrupted(job) && job.keep()) {
        throw new ChangeRefused(
            UNAVAILABLE,
            "The pool's setters or the audit file have not answered in "
                + ANSWER_MILLIS / 1000
                + " s. If they ever do, a change is rolled back and an undo is completed.");
      }
      job.done.await();
      ChangeRefused refusal = job.refusal;
      if (refusal != null) {
        throw refusal;
      }
      return Objects.requireNonNull(job.result);
    } catch (InterruptedException interrupted) {
      Thread.currentThread().interrupt();
      throw new ChangeRefused(UNAVAILABLE, "The request was interrupted. See the change log.");
    }
  }

  private static boolean awaitUninterrupted(Job job) {
    try {
      return job.done.await(ANSWER_MILLIS, MILLISECONDS);
    } catch (InterruptedException interrupted) {
      Thread.currentThread().interrupt();
      return false;
    }
  }

  /** For the agent's own work, which is left for the next tick if a pool is busy. */
  void runIfFree(List<LivePool> pools, Consumer<Job> work) throws InterruptedException {
    Job job = start(pools, 0, work);
    boolean unused = job != null && job.done.await(UPKEEP_MILLIS, MILLISECONDS);
  }

  /** Gives the jobs that run now the time that a turn may take. */
  synchronized void awaitRest() throws InterruptedException {
    long deadline = System.nanoTime() + MILLISECONDS.toNanos(TURN_MILLIS);
    while (running > 0 && System.nanoTime() - deadline < 0) {
      NANOSECONDS.timedWait(this, deadline - System.nanoTime());
    }
  }

  synchronized void close() {
    closed = true;
    runners.close();
    notifyAll();
  }

  private @Nullable Job start(List<LivePool> pools, long waitMillis, Consumer<Job> work)
      throws InterruptedException {
    Set<Long> ids = pools.stream().map(LivePool::id).collect(toSet());
    if (!claim(ids, waitMillis)) {
      return null;
    }
    Job job = new Job();
    try {
      runners.run(() -> run(job, ids, work));
    } catch (OutOfMemoryError noThread) {
      release(ids);
      throw new ChangeRefused(UNAVAILABLE, "The JVM cannot start a thread: " + noThread);
    }
    return job;
  }

  private void run(Job job, Set<Long> ids, Consumer<Job> work) {
    try {
      work.accept(job);
    } catch (ChangeRefused refused) {
      job.refusal = refused;
    } catch (RuntimeException | Error failure) {
      job.refusal = new ChangeRefused(UNAVAILABLE, "The agent failed with " + failure + ".");
    } finally {
      release(ids);
      job.done.countDown();
    }
  }

  private synchronized boolean claim(Set<Long> ids, long waitMillis) throws InterruptedException {
    long deadline = System.nanoTime() + MILLISECONDS.toNanos(waitMillis);
    while (closed || running >= MAX_RUNNING || !Collections.disjoint(busyPools, ids)) {
      long left = deadline - System.nanoTime();
      if (closed || left <= 0) {
        return false;
      }
      NANOSECONDS.timedWait(this, left);
    }
    busyPools.addAll(ids);
    running++;
    return true;
  }

  private synchronized void release(Set<Long> ids) {
    busyPools.removeAll(ids);
    running--;
    notifyAll();
  }
}
