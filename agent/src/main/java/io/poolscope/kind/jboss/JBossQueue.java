package io.poolscope.kind.jboss;

import io.poolscope.jvm.ForeignMethods;
import io.poolscope.jvm.PrivateFields;
import io.poolscope.model.Settings;
import org.jspecify.annotations.Nullable;

/**
 * The linked queue inside an EnhancedQueueExecutor. Told that it has no limit, as by Quarkus, it
 * keeps no length.
 */
final class JBossQueue {
  /** A longer queue of that sort has no known length. */
  private static final int MAX_COUNTED = 200_000;

  private JBossQueue() {}

  static boolean keepsLength(Object pool) {
    return ForeignMethods.get(pool, "getQueueSize", Integer.class) >= 0;
  }

  static int capacity(Object pool) {
    int capacity =
        keepsLength(pool)
            ? ForeignMethods.get(pool, "getMaximumQueueSize", Integer.class)
            : Integer.MAX_VALUE;
    return capacity == Integer.MAX_VALUE ? Settings.UNBOUNDED : capacity;
  }

  static @Nullable Integer size(Object pool) {
    int kept = ForeignMethods.get(pool, "getQueueSize", Integer.class);
    return kept >= 0 ? Integer.valueOf(kept) : count(pool);
  }

  private static @Nullable Integer count(Object pool) {
    Object node = head(pool);
    int tasks = 0;
    for (int step = 0; node != null && step < MAX_COUNTED; step++) {
      Object next = PrivateFields.read(node, "next");
      if (next == null || next.getClass() != node.getClass()) {
        return tasks;
      }
      // A node that a worker has taken points at itself.
      tasks = next == node ? 0 : tasks + 1;
      node = next == node ? head(pool) : next;
    }
    return null;
  }

  /** From 3.6 it stands before the tail in an array that is otherwise padding. */
  private static @Nullable Object head(Object pool) {
    for (String name : new String[] {"unsharedTaskNodes", "unsharedObjects"}) {
      Object slots = PrivateFields.read(pool, name);
      for (Object slot : slots instanceof Object[] ? (Object[]) slots : new Object[0]) {
        if (slot != null) {
          return slot;
        }
      }
    }
    return PrivateFields.read(pool, "head");
  }
}
