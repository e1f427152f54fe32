package io.poolscope.pool;

import io.poolscope.jvm.PrivateFields;
import io.poolscope.model.Setting;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import org.jspecify.annotations.Nullable;

/** Where each library's owner of a pool keeps its settings. All keep the pool in "executor". */
public enum OwnerKind {
  SPRING("org.springframework.scheduling.concurrent.", 1000) {
    @Override
    String[] fieldNames(Setting setting) {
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
  },

  /** A connector's endpoint, or a StandardThreadExecutor. */
  TOMCAT("org.apache.", 1) {
    @Override
    String[] fieldNames(Setting setting) {
      switch (setting) {
        case CORE:
          return new String[] {"minSpareThreads"};
        case MAX:
          return new String[] {"maxThreads"};
        case QUEUE_CAPACITY:
          return new String[] {"maxQueueSize"};
        case KEEP_ALIVE:
          return new String[] {"maxIdleTime", "threadsMaxIdleTime"};
        default:
          return new String[0];
      }
    }
  };

  public final long keepAliveUnitMillis;
  private final String packagePrefix;

  OwnerKind(String packagePrefix, long keepAliveUnitMillis) {
    this.packagePrefix = packagePrefix;
    this.keepAliveUnitMillis = keepAliveUnitMillis;
  }

  /** An owner has one of these at most. */
  abstract String[] fieldNames(Setting setting);

  public boolean owns(@Nullable Object candidate, Object pool) {
    return candidate != null
        && field(candidate, Setting.CORE) != null
        && PrivateFields.read(candidate, "executor") == pool;
  }

  /** Null if this owner, or its release, does not keep the setting in the way that is known. */
  public @Nullable Field field(Object owner, Setting setting) {
    for (String name : fieldNames(setting)) {
      Field field = PrivateFields.find(owner.getClass(), name);
      if (field != null
          && field.getDeclaringClass().getName().startsWith(packagePrefix)
          && !Modifier.isFinal(field.getModifiers())
          && (field.getType() == int.class
              || setting == Setting.CORE_TIMEOUT
              || setting == Setting.REJECTION)) {
        return field;
      }
    }
    return null;
  }
}
