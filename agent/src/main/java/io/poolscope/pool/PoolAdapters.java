package io.poolscope.pool;

import io.poolscope.jvm.PrivateFields;
import io.poolscope.kind.forkjoin.ForkJoinAdapter;
import io.poolscope.kind.jetty.JettyAdapter;
import io.poolscope.kind.pertask.PerTaskAdapter;
import io.poolscope.kind.threadpool.ThreadPoolAdapter;
import io.poolscope.kind.tomcat.TomcatAdapter;
import java.lang.reflect.Field;
import org.jspecify.annotations.Nullable;

/** Every family of pools that the agent knows. */
public final class PoolAdapters {
  static final PerTaskAdapter PER_TASK = new PerTaskAdapter();

  /** Tomcat's comes first, since its older pool is also a ThreadPoolExecutor. */
  static final PoolAdapter[] ALL = {
    new TomcatAdapter(),
    new ThreadPoolAdapter(),
    new JettyAdapter(),
    new ForkJoinAdapter(),
    PER_TASK
  };

  private PoolAdapters() {}

  /** Null for a pool to leave alone. */
  public static @Nullable PoolAdapter of(Object pool) {
    for (PoolAdapter adapter : ALL) {
      if (adapter.supports(pool.getClass())) {
        return servesVirtualThreads(adapter.threadFactory(pool)) ? null : adapter;
      }
    }
    return null;
  }

  /**
   * The name of the Spring bean that made the pool, which is also its thread factory. A bean that
   * the application has initialised itself makes a second pool, and only that one is used.
   */
  public static @Nullable String beanName(@Nullable Object threadFactory, @Nullable Object pool) {
    Field field =
        threadFactory == null ? null : PrivateFields.find(threadFactory.getClass(), "beanName");
    boolean ofSpring =
        field != null && field.getDeclaringClass().getName().startsWith("org.springframework.");
    Object current = ofSpring ? PrivateFields.read(threadFactory, "executor") : null;
    return ofSpring && (current == null || pool == null || current == pool || of(current) == null)
        ? (String) PrivateFields.read(threadFactory, "beanName")
        : null;
  }

  /** Tomcat throws this through a worker to replace the thread. No task has failed. */
  public static boolean isThreadRenewal(Throwable thrown) {
    return thrown.getClass().getName().endsWith(".StopPooledThreadException");
  }

  /**
   * The JDK's own scheduler and unparker run in the middle of a park, where a hook could deadlock.
   */
  private static boolean servesVirtualThreads(@Nullable Object threadFactory) {
    return threadFactory != null
        && threadFactory.getClass().getName().startsWith("java.lang.VirtualThread");
  }
}
