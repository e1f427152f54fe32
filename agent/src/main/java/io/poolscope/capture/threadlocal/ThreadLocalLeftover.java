package io.poolscope.capture.threadlocal;

import io.poolscope.model.PoolOrigin;
import io.poolscope.task.TaskType;
import io.poolscope.task.TestCounts;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * What one type of task has left in one ThreadLocal, or under one key of a logging context, on one
 * pool. Text and numbers only. Workers update it without a lock; the count is exact, and the rest
 * only tips a verdict.
 */
final class ThreadLocalLeftover {
  final WatchedThreadLocal key;
  final @Nullable String mdcKey;
  final PoolOrigin origin;
  final long madeNanos = System.nanoTime();

  /** Null where no task is to blame. */
  final @Nullable TaskType type;

  final boolean inherited;
  final AtomicLong count = new AtomicLong();
  final TestCounts tests = new TestCounts();
  volatile ValueKind kind = ValueKind.HELPER;
  volatile String valueType = "";
  volatile @Nullable AccessSite setAt;

  /** The site comes from the very run that left the value. */
  volatile boolean siteIsExact;

  /** Of a map that an idle worker held at the attach: a key that is named like context. */
  volatile @Nullable String contextKey;

  boolean wasSet;
  boolean setBlindly;

  /** A run has filled in an object that was blank, with no set. */
  boolean filledInPlace;

  /** The runs, or workers, that had a value other than the one before, and the same one. */
  int changes;

  int repeats;

  /** The runs that put another object in place of an earlier run's, though it looks the same. */
  int lookAlikes;

  int grew;
  int runsSinceGrowth;
  int size;
  private boolean hasFingerprint;
  private int fingerprint;

  ThreadLocalLeftover(
      WatchedThreadLocal key,
      @Nullable String mdcKey,
      PoolOrigin origin,
      @Nullable TaskType type,
      boolean inherited) {
    this.key = key;
    this.mdcKey = mdcKey;
    this.origin = origin;
    this.type = type;
    this.inherited = inherited;
  }

  /** For a run that has set or changed it. */
  void noteWrite(ThreadLocalAccess before, ValueSummary after, int content) {
    wasSet |= before.sets > 0;
    setBlindly |= before.wasSetBlindly();
    filledInPlace |= before.sets == 0 && !before.kind.hasIdentity() && after.kind.hasIdentity();
    boolean looksAlike =
        before.foundValue() && !after.kind.hasIdentity() && before.identity != after.identity();
    lookAlikes += looksAlike ? 1 : 0;
    // Each worker fills a cache of its own once, so those values differ without any caller behind
    // them.
    noteContent(content, mdcKey != null || before.wasSetBlindly() || before.foundValue());
    key.hasConstant |= repeats > 0 && changes == 0;
  }

  void noteContent(int content, boolean mayBeOfCaller) {
    changes += hasFingerprint && content != fingerprint && mayBeOfCaller ? 1 : 0;
    repeats += hasFingerprint && content == fingerprint ? 1 : 0;
    fingerprint = content;
    hasFingerprint = true;
  }

  /** Whether a run has put anything there, beyond an initial value. */
  boolean wasWritten() {
    return hasFingerprint;
  }

  /** A collection that ever shrinks is not growing without end. */
  void noteSize(int before, int after) {
    grew = after < before ? 0 : after > before && before > 0 ? grew + 1 : grew;
    runsSinceGrowth = after > before ? 0 : runsSinceGrowth + 1;
    size = Math.max(size, after);
  }

  void noteSite(ThreadLocalAccess run, TaskType of, ValueKind left) {
    if (!siteIsExact) {
      siteIsExact = run.use != null;
      setAt = siteIsExact ? run.use : run.sets > 0 ? key.usualSite(of) : null;
      key.hunting = !siteIsExact && left != ValueKind.HELPER;
    }
  }

  /** The worst that was seen stays. */
  void noteValue(Class<?> valueClass, ValueKind seen) {
    if (seen.hasIdentity() || !kind.hasIdentity()) {
      kind = seen;
      valueType = valueClass.getTypeName();
    }
    count.incrementAndGet();
  }
}
