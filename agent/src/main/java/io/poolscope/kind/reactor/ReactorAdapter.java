package io.poolscope.kind.reactor;

import static java.util.Objects.requireNonNull;

import io.poolscope.jvm.PrivateFields;
import io.poolscope.kind.threadpool.ThreadPoolAdapter;
import io.poolscope.model.GaugeReading;
import io.poolscope.model.PoolKind;
import io.poolscope.model.PoolKind.Trait;
import io.poolscope.model.PoolOrigin;
import io.poolscope.model.QueueState;
import io.poolscope.model.RunState;
import io.poolscope.model.Settings;
import io.poolscope.model.ThreadCounts;
import io.poolscope.pool.PoolAdapter;
import io.poolscope.pool.PoolNames;
import io.poolscope.pool.ThreadNames;
import java.util.Collection;
import java.util.Collections;
import java.util.Map;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import org.jspecify.annotations.Nullable;

/**
 * A scheduler tells the row's ceiling. Its executors are its parts, and have the threads, queues
 * and tasks.
 */
final class ReactorAdapter implements PoolAdapter {
  private static final String PACKAGE = "reactor.core.scheduler.";
  private static final String ELASTIC = PACKAGE + "BoundedElasticScheduler";

  private static final PoolKind KIND =
      new PoolKind("reactor", Trait.DELAYS_TASKS, Trait.MADE_OF_PARTS, Trait.FIXED_SIZE)
          .sizedBy("-Dreactor.schedulers.defaultBoundedElasticSize", "boundedElastic", null)
          .sizedBy("-Dreactor.schedulers.defaultPoolSize", "parallel", null)
          .sizedBy(
              "the number given to Schedulers.newBoundedElastic or newParallel",
              "(?!single).*",
              null);

  private final ThreadPoolAdapter executors = new ThreadPoolAdapter();
  private final DisposedSchedulers disposed;

  ReactorAdapter(DisposedSchedulers disposed) {
    this.disposed = disposed;
  }

  /**
   * With a factory of the application's own, only boundedElastic's can be told from any other
   * executor.
   */
  static boolean hasKnownExecutors(Object pool, @Nullable Object factory) {
    return pool.getClass().getName().startsWith(ELASTIC)
        || (factory != null
            && factory.getClass().getName().equals(PACKAGE + "ReactorThreadFactory"));
  }

  @Override
  public boolean supports(Class<?> poolClass) {
    return ScheduledThreadPoolExecutor.class.isAssignableFrom(poolClass)
        || poolClass.getName().startsWith(PACKAGE);
  }

  @Override
  public boolean claims(Object pool) {
    return hasKnownExecutors(pool, threadFactory(pool));
  }

  @Override
  public boolean isPart(Object pool) {
    return pool instanceof ScheduledThreadPoolExecutor;
  }

  @Override
  public PoolKind kind() {
    return KIND;
  }

  /** The factory is all that a scheduler and its executors share. */
  @Override
  public PoolOrigin origin(Object pool) {
    String name =
        PoolNames.originOf(
                null, ThreadNames.byFactory(requireNonNull(threadFactory(pool))), null, null)
            .name;
    return new PoolOrigin(name, true, PACKAGE + "Schedulers");
  }

  @Override
  public GaugeReading read(Object pool) {
    if (isPart(pool)) {
      GaugeReading part = executors.read(pool);
      return new GaugeReading(part.state, Settings.NONE, part.threads, part.queue);
    }
    Object threads =
        PrivateFields.read(pool, pool.getClass().getName().equals(ELASTIC) ? "maxThreads" : "n");
    return new GaugeReading(
        disposed.include(pool) ? RunState.TERMINATED : RunState.RUNNING,
        Settings.NONE,
        new ThreadCounts(
            0,
            null,
            0,
            threads instanceof Integer ? (Integer) threads : Integer.valueOf(1),
            null,
            null),
        new QueueState("DelayedWorkQueue", 0, 0, 0, 0, null));
  }

  @Override
  public @Nullable Collection<?> queue(Object pool) {
    return isPart(pool) ? executors.queue(pool) : null;
  }

  @Override
  public Map<Thread, Boolean> workers(Object pool) {
    return isPart(pool) ? executors.workers(pool) : Collections.emptyMap();
  }

  @Override
  public @Nullable Object threadFactory(Object pool) {
    return PrivateFields.read(pool, isPart(pool) ? "threadFactory" : "factory");
  }

  @Override
  public boolean hasInterruptedWorkers(Object pool) {
    return isPart(pool) && executors.hasInterruptedWorkers(pool);
  }

  @Override
  public boolean rejectsByException(Object pool) {
    return false;
  }
}
