package io.poolscope.kind.reactor;

import io.poolscope.jvm.WeakTable;

/**
 * The schedulers that were seen to be disposed. Each class and release keeps that in another way.
 */
final class DisposedSchedulers {
  private final WeakTable<WeakTable.Entry> schedulers = new WeakTable<>(64);

  void add(Object scheduler) {
    schedulers.addIfAbsent(scheduler, new WeakTable.Entry(scheduler));
  }

  boolean include(Object scheduler) {
    return schedulers.find(scheduler) != null;
  }

  void sweep() {
    if (schedulers.size() > 0) {
      schedulers.sweep();
    }
  }
}
