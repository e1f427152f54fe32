package io.poolscope.capture.threadlocal;

import io.poolscope.bootstrap.ThreadLocalHooks;
import io.poolscope.jvm.WeakTable;
import io.poolscope.task.TaskType;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import org.jspecify.annotations.Nullable;

/**
 * One ThreadLocal that tasks use, held weakly. Workers and the collector share it without a lock: a
 * lost update costs or saves one stack trace.
 */
final class WatchedThreadLocal extends WeakTable.Entry {
  private static final int FIRST_TRACES = 3;
  private static final int MAX_HUNTING_TRACES = 100_000;
  private static final int SLOTS = 32;

  /** The counts stop here, so that workers soon write nothing that they share. */
  private static final int ENOUGH_RUNS = 1024;

  private static final int RUNS_UNTIL_ROUTINE = 256;

  /** The classes nearest to its first use, innermost first. One of them usually declares it. */
  volatile List<String> usedBy = Collections.emptyList();

  /** It was left behind by a line that was not traced, so now every use is. */
  volatile boolean hunting;

  /** Judged a cache: not worth hunting for. */
  volatile boolean harmless;

  /** It holds a logging library's context. */
  volatile boolean isLogging;

  /** A run has read a value that it found there, and left it as it was. */
  volatile boolean wasReadStale;

  /** A run has set it to the very value that the same kind of task had left. */
  volatile boolean hasConstant;

  /** A submitter had another value in it than a worker has inherited. */
  volatile boolean callersDiffer;

  final int hash;

  /** Keys of a logging context that are listed. */
  int mdcKeys;

  /** Null until the collector has looked for its field. */
  volatile @Nullable String name;

  private final byte[] traces = new byte[2 * SLOTS];

  // For each slot of task types: the runs that cleared it, and those that left a value in it.
  private final short[] tidy = new short[SLOTS];
  private final short[] untidy = new short[SLOTS];

  /** The runs that ended with no value, or negative once one has ended with any. */
  private int emptyEnds;

  private final ConcurrentMap<String, Optional<AccessSite>> setAt = new ConcurrentHashMap<>(2);
  private int huntingTraces;

  WatchedThreadLocal(Object threadLocal, int hash) {
    super(threadLocal);
    this.hash = hash;
  }

  void noteUser(AccessSite use) {
    if (usedBy.isEmpty() && !use.classes.isEmpty()) {
      isLogging = NameHints.loggingContext(use.classes.get(0)) != null;
      usedBy = use.classes;
    }
  }

  /**
   * While no run leaves anything in it, not even an empty map, a get can find or change nothing.
   */
  void noteEnd(boolean hasValue) {
    if (hasValue && emptyEnds >= 0) {
      emptyEnds = -1;
      ThreadLocalHooks.setRoutine(hash, false);
    } else if (!hasValue
        && emptyEnds >= 0
        && emptyEnds < RUNS_UNTIL_ROUTINE
        && ++emptyEnds == RUNS_UNTIL_ROUTINE) {
      ThreadLocalHooks.setRoutine(hash, true);
    }
  }

  void countRun(TaskType type, boolean cleared) {
    int slot = type.hash & (SLOTS - 1);
    if (tidy[slot] < ENOUGH_RUNS && untidy[slot] < ENOUGH_RUNS) {
      (cleared ? tidy : untidy)[slot]++;
    }
  }

  int untidyRuns(TaskType type) {
    return untidy[type.hash & (SLOTS - 1)];
  }

  /** Whether tasks of this type clear it at least as often as not. */
  boolean isUsuallyClearedBy(TaskType type) {
    return tidy[type.hash & (SLOTS - 1)] >= Math.max(1, untidyRuns(type));
  }

  boolean isEverCleared() {
    for (short runs : tidy) {
      if (runs > 0) {
        return true;
      }
    }
    return false;
  }

  /** A stack trace costs microseconds, so only a task type's first few uses get one. */
  boolean wantsFirstTrace(TaskType type, boolean isSet) {
    return traces[slot(type, isSet)] < FIRST_TRACES;
  }

  void noteFirstTrace(TaskType type, boolean isSet) {
    traces[slot(type, isSet)]++;
  }

  boolean wantsHuntingTrace() {
    return hunting && !harmless && huntingTraces++ < MAX_HUNTING_TRACES;
  }

  void noteSet(TaskType type, AccessSite site) {
    Optional<AccessSite> known =
        setAt.size() < SLOTS ? setAt.putIfAbsent(type.key, Optional.of(site)) : null;
    if (known != null && known.isPresent() && !known.get().frames.equals(site.frames)) {
      setAt.put(type.key, Optional.empty());
    }
  }

  /** The line at which this type of task sets it, if that has always been the same. */
  @Nullable AccessSite usualSite(TaskType type) {
    return setAt.getOrDefault(type.key, Optional.empty()).orElse(null);
  }

  private static int slot(TaskType type, boolean isSet) {
    return 2 * (type.hash & (SLOTS - 1)) + (isSet ? 1 : 0);
  }
}
