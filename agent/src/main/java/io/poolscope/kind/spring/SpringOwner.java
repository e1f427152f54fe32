package io.poolscope.kind.spring;

import static io.poolscope.model.Setting.CORE;
import static io.poolscope.model.Setting.CORE_TIMEOUT;
import static io.poolscope.model.Setting.KEEP_ALIVE;
import static io.poolscope.model.Setting.MAX;

import io.poolscope.jvm.PrivateFields;
import io.poolscope.model.Setting;
import io.poolscope.pool.OwnerKind;
import io.poolscope.pool.PoolCatalog;
import java.lang.reflect.Field;
import org.jspecify.annotations.Nullable;

/** Spring's executor and scheduler beans. */
final class SpringOwner extends OwnerKind {
  SpringOwner() {
    super("org.springframework.scheduling.concurrent.", 1000);
  }

  @Override
  protected String[] fieldNames(Setting setting) {
    switch (setting) {
      case CORE:
        return new String[] {"corePoolSize", "poolSize"};
      case MAX:
        return new String[] {"maxPoolSize"};
      case QUEUE_CAPACITY:
        return new String[] {"queueCapacity"};
      case KEEP_ALIVE:
        return new String[] {"keepAliveSeconds"};
      case CORE_TIMEOUT:
        return new String[] {"allowCoreThreadTimeOut"};
      case REJECTION:
        return new String[] {"rejectedExecutionHandler"};
    }
    return new String[0];
  }

  /** The bean is the thread factory, or else the outer object of the pool's anonymous class. */
  @Override
  public @Nullable Object find(Object pool) {
    for (String name : new String[] {"threadFactory", "this$0"}) {
      Object candidate = PrivateFields.read(pool, name);
      if (owns(candidate, pool)) {
        return candidate;
      }
    }
    return null;
  }

  /**
   * A bean that the application has initialised itself makes a second pool, and only that one is
   * used.
   */
  @Override
  protected @Nullable String beanName(Object pool, Object threadFactory, PoolCatalog catalog) {
    Field field = PrivateFields.find(threadFactory.getClass(), "beanName");
    if (field == null || !field.getDeclaringClass().getName().startsWith("org.springframework.")) {
      return null;
    }
    Object current = PrivateFields.read(threadFactory, "executor");
    return current == null || current == pool || catalog.adapterOf(current) == null
        ? (String) PrivateFields.read(threadFactory, field)
        : null;
  }
}
