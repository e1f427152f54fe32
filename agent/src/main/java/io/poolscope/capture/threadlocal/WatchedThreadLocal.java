package io.poolscope.capture.threadlocal;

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

  /** The classes nearest to its first use, innermost first. One of them usually declares it. */
  volatile List<String> usedBy = Collections.emptyList();

  /** It was left behind by a line that was not traced, so now every use is. */
  volatile boolean hunting;

  /** Judged a cache: not worth hunting for. */
  volatile boolean harmless;

  /** A cache by its name or owner, whatever tasks do with it. It is only checked for growth. */
  volatile boolean settled;

  /** Null until the collector has looked for its field. */
  volatile @Nullable String name;

  private final byte[] traces = new byte[2 * SLOTS];
  private final ConcurrentMap<String, Optional<String>> setAt = new ConcurrentHashMap<>(2);
  private int huntingTraces;

  WatchedThreadLocal(Object threadLocal) {
    super(threadLocal);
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

  void noteSet(TaskType type, String site) {
    Optional<String> known =
        setAt.size() < SLOTS ? setAt.putIfAbsent(type.key, Optional.of(site)) : null;
    if (known != null && !known.equals(Optional.of(site))) {
      setAt.put(type.key, Optional.empty());
    }
  }

  /** The line at which this type of task sets it, if that has always been the same. */
  @Nullable String usualSite(TaskType type) {
    return setAt.getOrDefault(type.key, Optional.empty()).orElse(null);
  }

  private static int slot(TaskType type, boolean isSet) {
    return 2 * (type.hash & (SLOTS - 1)) + (isSet ? 1 : 0);
  }
}
