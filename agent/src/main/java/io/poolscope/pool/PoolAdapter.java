package io.poolscope.pool;

import io.poolscope.model.GaugeReading;
import io.poolscope.model.PoolKind;
import java.util.Collection;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Reads one family of pools. No method takes a pool's lock, and an adapter holds no pool or class.
 */
public interface PoolAdapter {
  boolean supports(Class<?> poolClass);

  PoolKind kind(Object pool);

  GaugeReading read(Object pool);

  /** A hash of the reading, which tells that a quiet pool has changed. */
  default long pulse(Object pool) {
    GaugeReading now = read(pool);
    return Objects.hash(
        now.state.name(), now.settings, now.threads.size, now.threads.active, now.queue.size);
  }

  @Nullable Collection<?> queue(Object pool);

  /** Each worker thread, and whether it is running a task. */
  Map<Thread, Boolean> workers(Object pool);

  /** What its factory called its threads, or null if it has none. */
  default @Nullable String threadName(Object pool) {
    return ThreadNames.asMade(workers(pool).keySet(), pool, threadFactory(pool));
  }

  @Nullable Object threadFactory(Object pool);

  /** The pool whose worker this is: a thread, or something that a thread was given to run. */
  @Nullable Object ownerOf(Object worker);

  /** Whether it has been told to stop at once. Unlike {@link #read}, this is fit for a hook. */
  default boolean hasInterruptedWorkers(Object pool) {
    return false;
  }

  /** Whether the pool catches its handler's exception and tries its queue once more. */
  default boolean overrulesRejections(Object pool) {
    return false;
  }

  /** Whether a task that is rejected now vanishes without an exception, and under which policy. */
  default @Nullable String silentDropPolicy(Object pool) {
    return null;
  }
}
