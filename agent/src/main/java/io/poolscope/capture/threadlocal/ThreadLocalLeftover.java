package io.poolscope.capture.threadlocal;

import io.poolscope.model.PoolOrigin;
import io.poolscope.task.TaskType;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * What one type of task has left in one ThreadLocal, on one pool. Text and numbers only. Workers
 * update it without a lock; the count is exact, and the rest only tips a verdict.
 */
final class ThreadLocalLeftover {
  final WatchedThreadLocal key;
  final PoolOrigin origin;
  final long madeNanos = System.nanoTime();

  /** Null where no task is to blame. */
  final @Nullable TaskType type;

  final boolean inherited;
  final AtomicLong count = new AtomicLong();

  volatile ValueKind kind = ValueKind.HELPER;
  volatile String valueType = "";
  volatile @Nullable String setAt;

  /** The site comes from the very run that left the value. */
  volatile boolean siteIsExact;

  /** Set without asking for the old value first, which is not how a cache is filled. */
  boolean setBlindly;

  boolean wasSet;
  boolean changedInPlace;

  int replaced;
  int grew;
  int runsSinceGrowth;
  int size;

  ThreadLocalLeftover(
      WatchedThreadLocal key, PoolOrigin origin, @Nullable TaskType type, boolean inherited) {
    this.key = key;
    this.origin = origin;
    this.type = type;
    this.inherited = inherited;
  }

  void noteChange(boolean set, boolean changed, ThreadLocalAccess before) {
    wasSet |= set;
    setBlindly |= set && !before.readFirst;
    changedInPlace |= changed && !set;
    replaced += set && changed && before.kind != ValueKind.NOTHING && !before.initialized ? 1 : 0;
  }

  /** A collection that ever shrinks is not growing without end. */
  void noteSize(int before, int after) {
    grew = after < before ? 0 : after > before && before > 0 ? grew + 1 : grew;
    runsSinceGrowth = after > before ? 0 : runsSinceGrowth + 1;
    size = Math.max(size, after);
  }

  /** The worst that was seen stays. */
  void noteValue(Object value, ValueKind seen) {
    if (seen.hasIdentity() || !kind.hasIdentity()) {
      kind = seen;
      valueType = value.getClass().getTypeName();
    }
    count.incrementAndGet();
  }
}
