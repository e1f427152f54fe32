package io.poolscope.kind.carriers;

import io.poolscope.jvm.PrivateFields;
import io.poolscope.model.Activity;
import io.poolscope.model.Cause;
import io.poolscope.model.GaugeReading;
import io.poolscope.model.Occupation;
import io.poolscope.model.PoolKind;
import io.poolscope.model.PoolKind.Trait;
import io.poolscope.model.PoolOrigin;
import io.poolscope.model.QueueState;
import io.poolscope.model.RunState;
import io.poolscope.model.Settings;
import io.poolscope.model.ThreadCounts;
import io.poolscope.pool.PoolAdapter;
import io.poolscope.pool.PoolCatalog;
import java.util.Collection;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.concurrent.ForkJoinPool;
import org.jspecify.annotations.Nullable;

/**
 * The ForkJoinPool whose threads carry virtual ones. Its queue is the virtual threads that could
 * run.
 */
final class CarriersAdapter implements PoolAdapter {
  private static final PoolKind KIND =
      new PoolKind("carriers", Trait.SAMPLED, Trait.CARRIERS, Trait.FIXED_SIZE)
          .sizedBy("-Djdk.virtualThreadScheduler.parallelism", ".*", null);

  @Override
  public boolean supports(Class<?> poolClass) {
    return poolClass.getName().equals("java.util.concurrent.ForkJoinPool");
  }

  @Override
  public boolean claims(Object pool) {
    return PoolCatalog.servesVirtualThreads(threadFactory(pool));
  }

  @Override
  public PoolKind kind() {
    return KIND;
  }

  @Override
  public PoolOrigin origin(Object pool) {
    return new PoolOrigin("carriers", true, "java.lang.VirtualThread");
  }

  @Override
  public GaugeReading read(Object scheduler) {
    ForkJoinPool pool = (ForkJoinPool) scheduler;
    int size = pool.getPoolSize();
    int waiting =
        (int)
            Math.min(
                Integer.MAX_VALUE, pool.getQueuedSubmissionCount() + pool.getQueuedTaskCount());

    return new GaugeReading(
        RunState.RUNNING,
        Settings.NONE,
        new ThreadCounts(size, null, size, pool.getParallelism(), null, null),
        new QueueState("WorkQueue", waiting, waiting, null, waiting, null));
  }

  @Override
  public @Nullable Collection<?> queue(Object pool) {
    return null;
  }

  @Override
  public Map<Thread, Boolean> workers(Object pool) {
    IdentityHashMap<Thread, Boolean> carriers = new IdentityHashMap<>();
    Object queues = PrivateFields.read(pool, "queues");
    for (Object queue : queues instanceof Object[] ? (Object[]) queues : new Object[0]) {
      Object owner = PrivateFields.read(queue, "owner");
      if (owner instanceof Thread) {
        carriers.put((Thread) owner, false);
      }
    }
    return carriers;
  }

  /**
   * The activity is that of the mounted thread. One that is runnable may be just about to leave its
   * carrier.
   */
  @Override
  public Occupation occupation(Activity activity, Thread.State state) {
    return state == Thread.State.RUNNABLE && activity.cause != Cause.CPU
        ? Occupation.DOUBTFUL
        : Occupation.WORKING;
  }

  @Override
  public @Nullable Object threadFactory(Object pool) {
    return PrivateFields.read(pool, "factory");
  }
}
