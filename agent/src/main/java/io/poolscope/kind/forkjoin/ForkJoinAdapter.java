package io.poolscope.kind.forkjoin;

import io.poolscope.gauge.ApplicationCalls;
import io.poolscope.jvm.ClassHierarchy;
import io.poolscope.jvm.Frames;
import io.poolscope.jvm.PrivateFields;
import io.poolscope.jvm.Threads;
import io.poolscope.model.GaugeReading;
import io.poolscope.model.PoolKind;
import io.poolscope.model.PoolKind.Trait;
import io.poolscope.model.QueueState;
import io.poolscope.model.RunState;
import io.poolscope.model.Settings;
import io.poolscope.model.ThreadCounts;
import io.poolscope.pool.PoolAdapter;
import io.poolscope.pool.PoolSetter;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountedCompleter;
import java.util.concurrent.ForkJoinPool;
import org.jspecify.annotations.Nullable;

/** ForkJoinPool. Its gauges are read through its getters, which take no lock. */
public final class ForkJoinAdapter implements PoolAdapter {
  private static final PoolKind KIND =
      new PoolKind("fork-join", Trait.RUNS_FORKED_TASKS, Trait.RUNS_MANY_JOBS_IN_A_TASK)
          .sizedBy("-D" + ForkJoinSetter.COMMON_SIZE, "ForkJoinPool.commonPool-worker", null);

  /** A longer queue is not searched for the pieces of parallel streams, which are few. */
  private static final int MAX_SEARCHED = 1024;

  @Override
  public boolean supports(Class<?> poolClass) {
    return ClassHierarchy.includes(poolClass, "java.util.concurrent.ForkJoinPool");
  }

  @Override
  public PoolKind kind() {
    return KIND;
  }

  @Override
  public PoolSetter setter() {
    return new ForkJoinSetter();
  }

  @Override
  public GaugeReading read(Object executor) {
    ForkJoinPool pool = (ForkJoinPool) executor;
    Integer size = ApplicationCalls.get(pool, "getPoolSize", () -> Math.max(0, pool.getPoolSize()));
    Integer active = ApplicationCalls.get(pool, "getActiveThreadCount", pool::getActiveThreadCount);
    Integer parallelism = ApplicationCalls.get(pool, "getParallelism", pool::getParallelism);
    Integer queued = submissions(pool);
    Object keepAlive = PrivateFields.read(pool, "keepAlive");
    return new GaugeReading(
        state(pool),
        new Settings(
            parallelism,
            null,
            Settings.UNBOUNDED,
            keepAlive instanceof Long ? (Long) keepAlive : null,
            null,
            null),
        new ThreadCounts(
            size,
            size == null || active == null ? active : Integer.valueOf(Math.min(size, active)),
            size,
            parallelism,
            null,
            null),
        new QueueState("WorkQueue", queued, queued, null, queued, null));
  }

  private static RunState state(ForkJoinPool pool) {
    if (!Boolean.TRUE.equals(ApplicationCalls.get(pool, "isShutdown", pool::isShutdown))) {
      return RunState.RUNNING;
    }
    return Boolean.TRUE.equals(ApplicationCalls.get(pool, "isTerminated", pool::isTerminated))
        ? RunState.TERMINATED
        : RunState.SHUTDOWN;
  }

  @Override
  public @Nullable Collection<?> queue(Object pool) {
    return null;
  }

  /** A worker has no mark of being at work, so this reads stacks. It is asked once for a pool. */
  @Override
  public Map<Thread, Boolean> workers(Object pool) {
    IdentityHashMap<Thread, Boolean> workers = new IdentityHashMap<>();
    for (Object queue : queues(pool)) {
      Object owner = PrivateFields.read(queue, "owner");
      if (owner instanceof Thread) {
        workers.put((Thread) owner, isAtWork((Thread) owner));
      }
    }
    return workers;
  }

  @Override
  public @Nullable Object threadFactory(Object pool) {
    return PrivateFields.read(pool, "factory");
  }

  @Override
  public @Nullable Object poolOf(Object worker) {
    return ClassHierarchy.includes(worker.getClass(), "java.util.concurrent.ForkJoinWorkerThread")
        ? PrivateFields.read(worker, "pool")
        : null;
  }

  private static boolean isAtWork(Thread thread) {
    for (StackTraceElement frame : Threads.stackOf(thread)) {
      if (frame.getMethodName().equals("doExec") && Frames.isJdk(frame.getClassName())) {
        return true;
      }
    }
    return false;
  }

  /** A parallel stream parks its spare halves among the submissions, and they are no backlog. */
  private static @Nullable Integer submissions(ForkJoinPool pool) {
    Integer count =
        ApplicationCalls.get(pool, "getQueuedSubmissionCount", pool::getQueuedSubmissionCount);
    if (count == null) {
      return null;
    }
    for (Object task :
        count == 0 || count > MAX_SEARCHED ? Collections.emptyList() : queuedSubmissions(pool)) {
      count -= task instanceof CountedCompleter && Frames.isJdk(task.getClass().getName()) ? 1 : 0;
    }
    return Math.max(0, count);
  }

  static List<Object> queuedSubmissions(ForkJoinPool pool) {
    List<Object> submissions = new ArrayList<>();
    Object[] queues = queues(pool);
    // Those with no owner have the even places.
    for (int i = 0; i < queues.length; i += 2) {
      Object tasks = PrivateFields.read(queues[i], "array");
      for (Object task : tasks instanceof Object[] ? (Object[]) tasks : new Object[0]) {
        if (task != null) {
          submissions.add(task);
        }
      }
    }
    return submissions;
  }

  private static Object[] queues(Object pool) {
    Object queues = PrivateFields.read(pool, "queues");
    queues = queues != null ? queues : PrivateFields.read(pool, "workQueues");
    return queues instanceof Object[] ? (Object[]) queues : new Object[0];
  }
}
