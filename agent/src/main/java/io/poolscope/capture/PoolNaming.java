package io.poolscope.capture;

import static java.util.Objects.requireNonNull;

import io.poolscope.model.PoolOrigin;
import io.poolscope.pool.PoolNames;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** Settles what one pool object is called. Any thread may, and the first to do so wins. */
public final class PoolNaming {
  private static final String DEFAULT_FACTORY =
      "java.util.concurrent.Executors$DefaultThreadFactory";

  private final PoolCapture pool;
  private final @Nullable StackTraceElement creator;
  private final AtomicReference<@Nullable PoolOrigin> settled;

  PoolNaming(PoolCapture pool, @Nullable StackTraceElement creator, @Nullable PoolOrigin origin) {
    this.pool = pool;
    this.settled = new AtomicReference<>(origin);
    // A copy, since from JDK 9 a fresh frame can hold its class.
    this.creator =
        creator == null
            ? null
            : new StackTraceElement(
                creator.getClassName(),
                creator.getMethodName(),
                creator.getFileName(),
                creator.getLineNumber());
  }

  public boolean isSettled() {
    return settled.get() != null;
  }

  /** Settles the name for good, with what is known by now. */
  public PoolOrigin origin() {
    PoolOrigin origin = settled.get();
    if (origin != null) {
      return origin;
    }
    Object executor = pool.get();
    return nameAfter(
        executor == null || pool.adapter == null ? null : pool.adapter.threadName(executor));
  }

  public PoolOrigin nameAfter(@Nullable String threadName) {
    if (!isSettled()) {
      settled.compareAndSet(null, originFrom(threadName));
    }
    return requireNonNull(settled.get());
  }

  /** The name of a pool that has no thread yet. It is settled if no thread could change it. */
  public PoolOrigin originSoFar() {
    Object factory = threadFactory();
    boolean isFinal =
        beanName() != null
            || (creator != null
                && factory != null
                && factory.getClass().getName().equals(DEFAULT_FACTORY));
    return isFinal || isSettled() ? nameAfter(null) : PoolNames.provisional(originFrom(null));
  }

  private PoolOrigin originFrom(@Nullable String threadName) {
    return PoolNames.originOf(beanName(), threadName, threadFactory(), creator);
  }

  private @Nullable String beanName() {
    Object executor = pool.get();
    Object factory = threadFactory();
    return executor == null || factory == null
        ? null
        : pool.context.catalog.beanName(executor, factory);
  }

  private @Nullable Object threadFactory() {
    Object executor = pool.get();
    return executor == null || pool.adapter == null ? null : pool.adapter.threadFactory(executor);
  }
}
