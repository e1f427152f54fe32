package io.poolscope.capture.threadlocal;

import io.poolscope.jvm.Frames;
import io.poolscope.model.ApplicationPackages;
import io.poolscope.model.LeftoverKind;
import io.poolscope.task.TaskType;
import org.jspecify.annotations.Nullable;

/**
 * Tells context that leaks from what is meant to stay, by what runs do with it. Names decide only
 * where that cannot. In doubt it is a cache.
 */
final class LeftoverClassifier {
  private static final int CHANGED_OFTEN = 3;
  private static final int GROWTH_STEPS = 100;
  private static final int GROWN_SIZE = 200;
  private static final int GROWN_CACHE_SIZE = 20_000;
  private static final int RUNS_UNTIL_LEVEL = 200;

  /** The time for a second run to show that a value is a constant. */
  private static final long FIRST_VALUE_NANOS = 3_000_000_000L;

  private final ThreadLocalLeftover leftover;
  private final WatchedThreadLocal key;
  private final boolean keepsStateOnPurpose;
  private final boolean isOfLibrary;
  private final boolean namedLikeContext;
  private final boolean namedLikeCache;

  /** The name is the ThreadLocal's field, or else the best that is known. */
  LeftoverClassifier(ThreadLocalLeftover leftover, String name, ApplicationPackages application) {
    this.leftover = leftover;
    key = leftover.key;
    int dot = name.lastIndexOf('.');
    String field = name.substring(dot + 1);
    String owner = name.substring(0, Math.max(0, dot));
    String ownType = Frames.isJdk(leftover.valueType) ? "" : Frames.simpleName(leftover.valueType);
    keepsStateOnPurpose = !key.isLogging && NameHints.isPerThreadLibrary(name);
    isOfLibrary =
        !key.isLogging && (keepsStateOnPurpose || (!owner.isEmpty() && application.exclude(owner)));
    namedLikeCache =
        !key.isLogging
            && (keepsStateOnPurpose
                || NameHints.suggestsCache(field)
                || NameHints.suggestsCache(ownType));
    namedLikeContext =
        key.isLogging
            ? NameHints.suggestsContext(String.valueOf(mdcKey()))
            : !namedLikeCache
                && (NameHints.suggestsContext(field)
                    || NameHints.suggestsContext(ownType)
                    || NameHints.suggestsContext(Frames.simpleName(owner)));
  }

  @Nullable String mdcKey() {
    return leftover.mdcKey != null || !key.isLogging ? leftover.mdcKey : leftover.contextKey;
  }

  /** A parser that keeps its last input changes from run to run just as a context does. */
  boolean mayBeContext() {
    return key.isLogging || namedLikeContext || (!isOfLibrary && !namedLikeCache);
  }

  LeftoverKind kind(boolean exiting) {
    if (isGrowing()) {
      return LeftoverKind.GROWING;
    }
    if (leftover.inherited) {
      return isInheritedFromOneOfManyCallers() ? LeftoverKind.INHERITED : LeftoverKind.CACHE;
    }
    TaskType type = leftover.type;
    boolean hadTime = exiting || System.nanoTime() - leftover.madeNanos >= FIRST_VALUE_NANOS;
    boolean leaks =
        type == null
            ? hadTime && isContextOfAnOlderRun()
            : leftover.wasWritten()
                && (isForgotten(type)
                    || differsBetweenCallers()
                    || (hadTime && isOneCallersContext(type)));
    return leaks ? LeftoverKind.LEFT : LeftoverKind.CACHE;
  }

  private boolean isGrowing() {
    return leftover.grew >= GROWTH_STEPS
        && leftover.runsSinceGrowth < RUNS_UNTIL_LEVEL
        && leftover.size >= (namedLikeCache || isOfLibrary ? GROWN_CACHE_SIZE : GROWN_SIZE);
  }

  /** An inherited reference is no stale copy: parent and workers are meant to see one value. */
  private boolean isInheritedFromOneOfManyCallers() {
    return key.wasReadStale
        && (key.callersDiffer || leftover.changes > 0)
        && !leftover.valueType.equals("java.util.concurrent.atomic.AtomicReference");
  }

  /** Other runs clear it, and this one did not. */
  private boolean isForgotten(TaskType type) {
    if (key.isUsuallyClearedBy(type)) {
      return leftover.wasSet || (leftover.filledInPlace && mayBeContext());
    }
    return !key.isLogging
        && leftover.setBlindly
        && key.wasReadStale
        && key.isEverCleared()
        && leftover.kind != ValueKind.HELPER;
  }

  private boolean differsBetweenCallers() {
    boolean isPassedOn =
        leftover.setBlindly && key.wasReadStale && leftover.kind != ValueKind.HELPER;
    int differing =
        leftover.changes + (leftover.kind == ValueKind.PLAIN_OBJECT ? leftover.lookAlikes : 0);
    if (differing < (leftover.setBlindly || key.isLogging ? 1 : CHANGED_OFTEN)) {
      return false;
    }
    if (leftover.kind.hasIdentity()) {
      return mayBeContext() || (isPassedOn && !keepsStateOnPurpose);
    }
    return leftover.wasSet
        && leftover.kind != ValueKind.HELPER
        && (namedLikeContext || (isPassedOn && mayBeContext()));
  }

  /** With one value on each worker, only a name tells the first caller's context from a cache. */
  private boolean isOneCallersContext(TaskType type) {
    if (!namedLikeContext
        || isOfLibrary
        || leftover.repeats > 0
        || leftover.kind == ValueKind.HELPER) {
      return false;
    }
    return key.isLogging
        ? key.untidyRuns(type) <= leftover.count.get()
        : leftover.setBlindly
            || (leftover.kind.hasIdentity() && (leftover.wasSet || leftover.filledInPlace));
  }

  /** Nobody saw it being set, so it may be an initial value. */
  private boolean isContextOfAnOlderRun() {
    return namedLikeContext
        && leftover.repeats == 0
        && !key.hasConstant
        && (!isOfLibrary || leftover.changes > 0);
  }
}
