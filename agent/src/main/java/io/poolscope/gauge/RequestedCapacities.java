package io.poolscope.gauge;

import static java.util.Objects.requireNonNull;

import io.poolscope.jvm.WeakTable;
import org.jspecify.annotations.Nullable;

/** The capacity that each shrinking queue is on its way to. Written under that queue's locks. */
public final class RequestedCapacities {
  private static final WeakTable<Requested> OF_QUEUE = new WeakTable<>(64);

  private RequestedCapacities() {}

  public static @Nullable Integer of(Object queue) {
    Requested requested = OF_QUEUE.size() == 0 ? null : OF_QUEUE.find(queue);
    return requested == null ? null : Integer.valueOf(requested.capacity);
  }

  public static void set(Object queue, int capacity) {
    requireNonNull(OF_QUEUE.addIfAbsent(queue, new Requested(queue, capacity))).capacity = capacity;
  }

  public static void clear(Object queue) {
    OF_QUEUE.take(queue);
    OF_QUEUE.sweep();
  }

  private static final class Requested extends WeakTable.Entry {
    volatile int capacity;

    Requested(Object queue, int capacity) {
      super(queue);
      this.capacity = capacity;
    }
  }
}
