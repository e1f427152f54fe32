package io.poolscope.kind.jboss;

import static java.util.Objects.requireNonNull;

import io.poolscope.jvm.ForeignMethods;
import io.poolscope.model.Setting;
import io.poolscope.model.Settings;
import io.poolscope.pool.PoolSetter;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** EnhancedQueueExecutor. Each of its setters moves the other size along where it must. */
final class JBossSetter implements PoolSetter {
  @Override
  public @Nullable String refusal(Object pool, Setting setting, Settings to) {
    if (setting == Setting.REJECTION) {
      return "It has no rejection policy: it hands what it rejects to an executor of the application's choice.";
    }
    if (setting == Setting.MAX && requireNonNull(to.max) == Integer.MAX_VALUE) {
      return "Its max must be a bound.";
    }
    if (setting == Setting.KEEP_ALIVE && requireNonNull(to.keepAliveMillis) == 0) {
      return "Its keep-alive must be above 0.";
    }
    return setting == Setting.QUEUE_CAPACITY && !JBossQueue.keepsLength(pool)
        ? "It was made with a queue that keeps no length, and so can have no bound."
        : null;
  }

  @Override
  public boolean setsQueueCapacity() {
    return true;
  }

  @Override
  public void apply(Object pool, Settings from, Settings to) throws ReflectiveOperationException {
    Set<Setting> changed = Setting.differing(from, to);
    if (changed.contains(Setting.KEEP_ALIVE)) {
      ForeignMethods.call(
          pool,
          pool.getClass().getMethod("setKeepAliveTime", long.class, TimeUnit.class),
          requireNonNull(to.keepAliveMillis),
          TimeUnit.MILLISECONDS);
    }
    if (changed.contains(Setting.CORE_TIMEOUT)) {
      ForeignMethods.call(
          pool,
          pool.getClass().getMethod("allowCoreThreadTimeOut", boolean.class),
          requireNonNull(to.allowCoreTimeout));
    }
    ForeignMethods.setInt(pool, "setMaximumPoolSize", requireNonNull(to.max));
    ForeignMethods.setInt(pool, "setCorePoolSize", requireNonNull(to.core));
    if (changed.contains(Setting.QUEUE_CAPACITY)) {
      int capacity = requireNonNull(to.queueCapacity);
      ForeignMethods.setInt(
          pool,
          "setMaximumQueueSize",
          capacity == Settings.UNBOUNDED ? Integer.MAX_VALUE : capacity);
    }
    // By itself it starts a thread only for a new task, and none for those that already wait.
    Integer waiting = JBossQueue.size(pool);
    for (int left = waiting == null ? to.core : waiting;
        left > 0 && ForeignMethods.get(pool, "prestartCoreThread", Boolean.class);
        left--) {}
  }

  @Override
  public List<String> warnings(Object pool, Settings from, Settings to) {
    return requireNonNull(to.max) < requireNonNull(from.max)
        ? Collections.singletonList("Threads above the new max end only once the queue is empty.")
        : Collections.emptyList();
  }
}
