package io.poolscope.pool;

import io.poolscope.model.Setting;
import io.poolscope.model.Settings;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Changes one kind of pool. Ranges, core against max, the queue's capacity, reading back and
 * rolling back are not its business. A setting that the kind's adapter reads as null never gets
 * here. A setter holds no pool or class.
 */
public interface PoolSetter {
  /**
   * Asked about each setting that would change.
   *
   * @param to all settings as they would be
   * @return a sentence on why this pool cannot take it, or null if it can
   */
  @Nullable String refusal(Object pool, Setting setting, Settings to);

  /**
   * Whether the capacity of the queue is a setting of the pool's own, which {@link #apply} then
   * sets too.
   */
  default boolean setsQueueCapacity() {
    return false;
  }

  /** Sets what differs, but for the queue's capacity. It may block and it may throw. */
  void apply(Object pool, Settings from, Settings to) throws ReflectiveOperationException;

  /** Sentences on what will have no effect, or one that is easy to overlook. */
  default List<String> warnings(Object pool, Settings from, Settings to) {
    return Collections.emptyList();
  }
}
