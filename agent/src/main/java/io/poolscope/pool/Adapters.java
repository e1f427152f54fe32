package io.poolscope.pool;

import java.lang.reflect.Field;
import org.jspecify.annotations.Nullable;

/** Every family of pools that the agent knows. */
public final class Adapters {
  static final PoolAdapter[] ALL = {new ThreadPoolAdapter()};

  private Adapters() {}

  /** Null for a pool to leave alone. */
  public static @Nullable PoolAdapter of(Object pool) {
    for (PoolAdapter adapter : ALL) {
      if (adapter.supports(pool.getClass())) {
        return servesVirtualThreads(adapter.threadFactory(pool)) ? null : adapter;
      }
    }
    return null;
  }

  /** The name of the Spring bean that made the pool, which is also its thread factory. */
  public static @Nullable String beanName(@Nullable Object threadFactory) {
    Field field = threadFactory == null ? null : Fields.find(threadFactory.getClass(), "beanName");
    boolean ofSpring =
        field != null && field.getDeclaringClass().getName().startsWith("org.springframework.");
    return ofSpring ? (String) Fields.read(threadFactory, "beanName") : null;
  }

  /**
   * The JDK's own scheduler and unparker run in the middle of a park, where a hook could deadlock.
   */
  private static boolean servesVirtualThreads(@Nullable Object threadFactory) {
    return threadFactory != null
        && threadFactory.getClass().getName().startsWith("java.lang.VirtualThread");
  }
}
