package io.poolscope.capture.threadlocal;

import io.poolscope.memory.Store;
import io.poolscope.model.ApplicationPackages;
import io.poolscope.model.Leftover;
import io.poolscope.model.PoolOrigin;
import io.poolscope.pool.Labels;
import io.poolscope.task.TaskType;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Every value that was seen in a worker's ThreadLocal between tasks. No value is kept or changed.
 */
public final class Leftovers {
  private static final int LEFTOVER_BYTES = 768;
  private static final int MAX_MDC_KEYS = 256;

  /** About a hundredth of a core, and only while a leak's line is being looked for. */
  private static final int TRACES_PER_TICK = 2500;

  public final InheritedValues inherited = new InheritedValues(this);
  final WatchedThreadLocals keys = new WatchedThreadLocals();
  private final ConcurrentMap<List<Object>, ThreadLocalLeftover> leftovers =
      new ConcurrentHashMap<>();
  private final AtomicInteger traces = new AtomicInteger();
  private final AtomicLong dropped = new AtomicLong();
  private final AtomicLong uncheckedRuns = new AtomicLong();
  private final LeftoverVerdicts verdicts = new LeftoverVerdicts(leftovers.values());

  /** For an idle worker. What it holds counts only if it has run no task meanwhile. */
  public void noteOlderThanAgent(Thread worker, PoolOrigin origin, BooleanSupplier hasRun) {
    noteFound(worker, origin, true, hasRun);
    noteFound(worker, origin, false, hasRun);
  }

  /** Names the ThreadLocals that are new. It takes a while, so it is not for a hook. */
  public synchronized void tick(Supplier<ApplicationPackages> application) {
    traces.set(0);
    if (!leftovers.isEmpty() || keys.isCrowded()) {
      keys.sweep();
      Store.THREADLOCALS.release((long) LEFTOVER_BYTES * verdicts.update(application.get()));
    }
  }

  public List<Leftover> snapshot(Labels labels, boolean exiting) {
    return verdicts.snapshot(labels, exiting);
  }

  public long dropped() {
    return dropped.get();
  }

  public long uncheckedRuns() {
    return uncheckedRuns.get();
  }

  void countUncheckedRun() {
    uncheckedRuns.incrementAndGet();
  }

  boolean mayTrace() {
    return traces.get() < TRACES_PER_TICK && traces.incrementAndGet() > 0;
  }

  /** For each ThreadLocal that a run has touched. */
  void noteEnd(
      Object threadLocal,
      ThreadLocalAccess before,
      @Nullable Object value,
      ValueSummary after,
      PoolOrigin origin,
      TaskType type,
      @Nullable String test) {
    WatchedThreadLocal key = before.key;
    if (key != null) {
      key.noteEnd(value != null);
    }
    boolean isBlank =
        after.kind == ValueKind.NOTHING
            || (before.sets == 0 && before.kind.hasIdentity() && !after.kind.hasIdentity());
    if (value == null || isBlank) {
      if (key != null && (before.sets > 0 || before.foundValue())) {
        key.countRun(type, true);
      }
      return;
    }
    boolean looksSame = before.kind == after.kind && before.fingerprint == after.fingerprint;
    boolean isSameObject =
        before.identity == after.identity() && (before.identity != 0 || looksSame);
    // Two sets that end where they began have restored the value, though maybe in a new wrapper.
    boolean wrote = before.sets > 1 ? !isSameObject && !looksSame : before.sets == 1 || !looksSame;
    Room room =
        !wrote || after.kind == ValueKind.HELPER
            ? Room.FOR_CACHES
            : before.wasSetBlindly() || before.foundValue()
                ? Room.FOR_SUSPECTS
                : Room.FOR_FIRST_VALUES;
    if (key == null
        && (wrote || before.initialized)
        && (key = keys.of(threadLocal, ThreadLocalMaps.hashOf(threadLocal), room)) == null) {
      dropped.incrementAndGet();
    }
    if (key == null) {
      return;
    }
    if (before.sets == 0
        && !wrote
        && before.readFirst
        && before.foundValue()
        && !key.wasReadStale) {
      key.wasReadStale = true;
    }
    if (wrote || key.isLogging) {
      key.countRun(type, false);
    }
    if (key.isLogging) {
      if (wrote) {
        noteEntries(key, before, value, after, origin, type, test);
      }
      return;
    }
    ThreadLocalLeftover leftover =
        wrote || before.initialized
            ? leftoverOf(key, null, origin, type, false, room)
            : after.size == 0
                ? null
                : leftovers.get(Arrays.asList(key, null, origin, type.key, false));
    if (leftover == null) {
      return;
    }
    leftover.noteSize(before.size, after.size);
    if (wrote) {
      leftover.noteWrite(before, after, after.fingerprint);
    }
    if (wrote || before.initialized) {
      leftover.noteSite(before, type, after.kind);
      leftover.noteValue(value.getClass(), after.kind);
      leftover.tests.add(test);
    }
  }

  /** Logback also keeps a read-only copy, which any logging task may make. */
  private void noteEntries(
      WatchedThreadLocal key,
      ThreadLocalAccess before,
      Object value,
      ValueSummary after,
      PoolOrigin origin,
      TaskType type,
      @Nullable String test) {
    if (key.usedBy.get(0).startsWith("ch.qos.logback.")
        && value.getClass().getName().contains("Unmodifiable")) {
      return;
    }
    Map<String, Integer> entries = LoggingEntries.of(value);
    if (entries.isEmpty() && after.kind.hasIdentity() && after.kind != ValueKind.IDENTITY) {
      // A stack of messages, or a map of a make that is not known.
      entries = Collections.singletonMap(null, after.fingerprint);
    }
    for (Map.Entry<String, Integer> entry : entries.entrySet()) {
      ThreadLocalLeftover leftover =
          entry.getValue().equals(before.entries.get(entry.getKey()))
              ? null
              : leftoverOf(key, entry.getKey(), origin, type, false, Room.FOR_SUSPECTS);
      if (leftover != null) {
        leftover.noteWrite(before, after, entry.getValue());
        leftover.noteSite(before, type, after.kind);
        leftover.noteValue(
            entry.getKey() == null ? value.getClass() : String.class, ValueKind.IDENTITY);
        leftover.tests.add(test);
      }
    }
  }

  void noteFound(
      Thread worker, PoolOrigin origin, boolean isInherited, @Nullable BooleanSupplier hasRun) {
    ValueSummary summary = new ValueSummary();
    ThreadLocalMaps.forEach(
        worker,
        isInherited,
        (threadLocal, value) -> {
          summary.lookAt(value);
          WatchedThreadLocal key =
              summary.kind.hasIdentity() && (hasRun == null || !hasRun.getAsBoolean())
                  ? keys.of(threadLocal, ThreadLocalMaps.hashOf(threadLocal), Room.FOR_FIRST_VALUES)
                  : null;
          ThreadLocalLeftover leftover =
              key == null
                  ? null
                  : leftoverOf(key, null, origin, null, isInherited, Room.FOR_FIRST_VALUES);
          if (key != null && leftover != null) {
            leftover.noteContent(summary.fingerprint, true);
            leftover.noteValue(value.getClass(), summary.kind);
            if (isInherited) {
              inherited.add(key, summary);
            }
            for (String name : LoggingEntries.of(value).keySet()) {
              leftover.contextKey = NameHints.suggestsContext(name) ? name : leftover.contextKey;
            }
          }
        });
  }

  private @Nullable ThreadLocalLeftover leftoverOf(
      WatchedThreadLocal key,
      @Nullable String mdcKey,
      PoolOrigin origin,
      @Nullable TaskType type,
      boolean isInherited,
      Room room) {
    List<Object> id =
        Arrays.asList(key, mdcKey, origin, type == null ? null : type.key, isInherited);
    ThreadLocalLeftover leftover = leftovers.get(id);
    if (leftover != null) {
      return leftover;
    }
    if (leftovers.size() >= room.entries
        || (mdcKey != null && key.mdcKeys >= MAX_MDC_KEYS)
        || !Store.THREADLOCALS.reserve(LEFTOVER_BYTES)) {
      dropped.incrementAndGet();
      return null;
    }
    key.mdcKeys += mdcKey == null ? 0 : 1;
    return leftovers.computeIfAbsent(
        id, unused -> new ThreadLocalLeftover(key, mdcKey, origin, type, isInherited));
  }
}
