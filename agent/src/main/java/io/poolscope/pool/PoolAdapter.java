package io.poolscope.pool;

import io.poolscope.gauge.Queues;
import io.poolscope.model.Activity;
import io.poolscope.model.GaugeReading;
import io.poolscope.model.Occupation;
import io.poolscope.model.PoolKind;
import io.poolscope.model.PoolOrigin;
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

  /** For a kind that has only some of the pools of a class that it supports. */
  default boolean claims(Object pool) {
    return true;
  }

  /**
   * Whether this object is one of several that make up a pool, whose own object is followed too.
   */
  default boolean isPart(Object pool) {
    return false;
  }

  /** Null unless the kind names its pools itself. */
  default @Nullable PoolOrigin origin(Object pool) {
    return null;
  }

  PoolKind kind();

  /** Null if the kind has nothing to change. */
  default @Nullable PoolSetter setter() {
    return null;
  }

  GaugeReading read(Object pool);

  @Nullable Collection<?> queue(Object pool);

  /** Whether it queues tasks in something that is no Collection. */
  default boolean hasOwnQueue() {
    return false;
  }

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

  /**
   * Each worker thread, and whether it is running a task. Of a sampled kind, only the threads are
   * asked for.
   */
  Map<Thread, Boolean> workers(Object pool);

  /**
   * For a sampled kind: whether a thread of it is at work. With doubt, what looks like a wait may
   * be a quick call of its own.
   */
  default Occupation occupation(Activity activity, Thread.State state) {
    return Occupation.WORKING;
  }

  /** What its factory called its threads, or null if it has none. */
  default @Nullable String threadName(Object pool) {
    return ThreadNames.asMade(workers(pool).keySet(), pool, threadFactory(pool));
  }

  @Nullable Object threadFactory(Object pool);

  /** The pool whose worker this is: a thread, or something that a thread was given to run. */
  default @Nullable Object poolOf(Object worker) {
    return null;
  }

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
