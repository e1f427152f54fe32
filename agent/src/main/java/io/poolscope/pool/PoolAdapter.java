package io.poolscope.pool;

import io.poolscope.gauge.Queues;
import io.poolscope.model.GaugeReading;
import io.poolscope.model.PoolKind;
import java.lang.reflect.Field;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.LinkedBlockingDeque;
import java.util.concurrent.LinkedBlockingQueue;
import org.jspecify.annotations.Nullable;

/**
 * Reads one family of pools. No method takes a pool's lock, and an adapter holds no pool or class.
 */
public interface PoolAdapter {
  boolean supports(Class<?> poolClass);

  PoolKind kind();

  /** Null if the kind has nothing to change. */
  default @Nullable PoolSetter setter() {
    return null;
  }

  GaugeReading read(Object pool);

  @Nullable Collection<?> queue(Object pool);

  default boolean isFifo(Collection<?> queue) {
    return Queues.isFifo(queue);
  }

  /** Where its queue keeps its length. Null if that is not known. */
  default @Nullable Field sizeField(Collection<?> queue) {
    return Queues.sizeField(queue);
  }

  /**
   * Whether the queue is one of the JDK's three bounded ones. A subclass may keep limits of its
   * own.
   */
  default boolean isPlainQueue(Collection<?> queue) {
    Class<?> type = queue.getClass();
    return type == LinkedBlockingQueue.class
        || type == LinkedBlockingDeque.class
        || type == ArrayBlockingQueue.class;
  }

  /** Each worker thread, and whether it is running a task. */
  Map<Thread, Boolean> workers(Object pool);

  /** What its factory called its threads, or null if it has none. */
  default @Nullable String threadName(Object pool) {
    return ThreadNames.asMade(workers(pool).keySet(), pool, threadFactory(pool));
  }

  @Nullable Object threadFactory(Object pool);

  /** The pool whose worker this is: a thread, or something that a thread was given to run. */
  @Nullable Object poolOf(Object worker);

  /** The existing pools that no thread in a thread group leads to. */
  default List<Object> poolsWithoutListedThreads() {
    return Collections.emptyList();
  }

  /** Whether it has been told to stop at once. Unlike {@link #read}, this is fit for a hook. */
  default boolean hasInterruptedWorkers(Object pool) {
    return false;
  }

  /**
   * Whether a rejection is final only when an exception leaves the pool, and not when its handler
   * is called.
   */
  default boolean rejectsByException(Object pool) {
    return true;
  }

  /**
   * Whether the kind throws this through a worker to replace the thread, so that no task has
   * failed.
   */
  default boolean isThreadRenewal(Throwable thrown) {
    return false;
  }

  /** Whether a task that is rejected now vanishes without an exception, and under which policy. */
  default @Nullable String silentDropPolicy(Object pool) {
    return null;
  }
}
