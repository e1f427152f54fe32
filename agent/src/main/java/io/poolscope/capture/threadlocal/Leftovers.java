package io.poolscope.capture.threadlocal;

import io.poolscope.jvm.WeakTable;
import io.poolscope.memory.Store;
import io.poolscope.model.Leftover;
import io.poolscope.model.LeftoverKind;
import io.poolscope.model.PoolOrigin;
import io.poolscope.pool.Labels;
import io.poolscope.task.TaskType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Every value that was seen in a worker's ThreadLocal between tasks. No value is kept or changed.
 */
public final class Leftovers {
  private static final int MAX_KEYS = 10_000;
  private static final int MAX_LEFTOVERS = 5000;
  private static final int KEY_BYTES = 384;
  private static final int LEFTOVER_BYTES = 512;

  /** About a hundredth of a core, and only while a leak's line is being looked for. */
  private static final int TRACES_PER_TICK = 2500;

  private final WeakTable<WatchedThreadLocal> keys =
      new WeakTable<>(1024, Store.THREADLOCALS, KEY_BYTES);

  /** Some of the keys again, by the ThreadLocal's own hash. Racy: a key says whose it is. */
  private final @Nullable WatchedThreadLocal[] cache = new WatchedThreadLocal[512];

  private final ConcurrentMap<List<Object>, ThreadLocalLeftover> leftovers =
      new ConcurrentHashMap<>();
  private final AtomicInteger traces = new AtomicInteger();
  private final AtomicLong dropped = new AtomicLong();
  private final ThreadLocalNames names = new ThreadLocalNames();

  /** On a new worker, before its first task. */
  public void noteInherited(Thread worker, PoolOrigin origin) {
    noteFound(worker, origin, true, null);
  }

  /** For an idle worker. What it holds counts only if it has run no task meanwhile. */
  public void noteOlderThanAgent(Thread worker, PoolOrigin origin, BooleanSupplier hasRun) {
    noteFound(worker, origin, true, hasRun);
    noteFound(worker, origin, false, hasRun);
  }

  /** Names the ThreadLocals that are new. It takes a while, so it is not for a hook. */
  public synchronized void tick() {
    traces.set(0);
    if (leftovers.isEmpty() && keys.size() < MAX_KEYS / 10) {
      return;
    }
    keys.sweep();
    Set<WatchedThreadLocal> unnamed = new HashSet<>();
    Set<WatchedThreadLocal> suspects = new HashSet<>();
    Set<WatchedThreadLocal> leaking = new HashSet<>();
    Set<WatchedThreadLocal> open = new HashSet<>();
    for (Iterator<ThreadLocalLeftover> each = leftovers.values().iterator(); each.hasNext(); ) {
      ThreadLocalLeftover leftover = each.next();
      WatchedThreadLocal key = leftover.key;
      boolean isCache = LeftoverClassifier.of(leftover, nameOf(key)) == LeftoverKind.CACHE;
      if (key.name == null || (!key.usedBy.isEmpty() && "(unknown)".equals(key.name))) {
        unnamed.add(key);
        if (leftover.kind.hasIdentity() && (!isCache || leftover.type == null)) {
          suspects.add(key);
        }
      } else if (isCache && key.get() == null) {
        each.remove();
        Store.THREADLOCALS.release(LEFTOVER_BYTES);
      }
      if (!isCache) {
        leaking.add(key);
      }
      if (!LeftoverClassifier.isCacheByName(leftover, nameOf(key))) {
        open.add(key);
      }
    }
    for (ThreadLocalLeftover leftover : leftovers.values()) {
      leftover.key.harmless = leftover.key.name != null && !leaking.contains(leftover.key);
      leftover.key.settled = leftover.key.harmless && !open.contains(leftover.key);
    }
    if (!unnamed.isEmpty()) {
      for (WatchedThreadLocal key : unnamed) {
        key.name = null;
      }
      names.name(unnamed, suspects);
    }
  }

  public long dropped() {
    return dropped.get();
  }

  public List<Leftover> snapshot(Labels labels) {
    Map<List<Object>, Leftover> merged = new LinkedHashMap<>();
    for (ThreadLocalLeftover leftover : leftovers.values()) {
      String name = leftover.key.name;
      // Until it has its name, a cache cannot be told from a leak.
      if (name == null || leftover.count.get() == 0 || !labels.covers(leftover.madeNanos)) {
        continue;
      }
      LeftoverKind kind = LeftoverClassifier.of(leftover, name);
      String pool = labels.pool(leftover.origin);
      String task =
          leftover.type == null || leftover.type == TaskType.OTHER
              ? null
              : labels.task(leftover.origin, leftover.type);
      Leftover twin = merged.get(Arrays.asList(kind, pool, task, name));
      merged.put(
          Arrays.asList(kind, pool, task, name),
          new Leftover(
              kind,
              pool,
              task,
              name,
              leftover.valueType,
              leftover.setAt,
              leftover.count.get() + (twin == null ? 0 : twin.count)));
    }
    List<Leftover> all = new ArrayList<>(merged.values());
    all.sort(
        Comparator.comparing((Leftover left) -> left.kind)
            .thenComparing(left -> left.threadLocal)
            .thenComparing(left -> left.pool)
            .thenComparing(left -> String.valueOf(left.task)));
    return all;
  }

  @Nullable WatchedThreadLocal keyOf(Object threadLocal, int hash) {
    int slot = hash & (cache.length - 1);
    WatchedThreadLocal near = cache[slot];
    if (near != null && near.get() == threadLocal) {
      return near;
    }
    WatchedThreadLocal key = keyOf(threadLocal);
    if (key != null) {
      cache[slot] = key;
    }
    return key;
  }

  /** Null for one that is not watched. The JDK's own subclasses, one to each read lock, are not. */
  private @Nullable WatchedThreadLocal keyOf(Object threadLocal) {
    Class<?> type = threadLocal.getClass();
    if (type.getClassLoader() == null && !type.getName().startsWith("java.lang.")) {
      return null;
    }
    WatchedThreadLocal key = keys.find(threadLocal);
    return key != null || keys.size() >= MAX_KEYS
        ? key
        : keys.addIfAbsent(threadLocal, new WatchedThreadLocal(threadLocal));
  }

  boolean mayTrace() {
    return traces.get() < TRACES_PER_TICK && traces.incrementAndGet() > 0;
  }

  void noteLeft(
      WatchedThreadLocal key,
      ThreadLocalAccess before,
      Object value,
      ValueSummary after,
      PoolOrigin origin,
      TaskType type) {
    boolean wasSet = before.sets > 0;
    boolean sameObject = before.identity == ThreadLocalAccess.identityOf(value, after.kind);
    boolean changed =
        before.kind != after.kind || before.fingerprint != after.fingerprint || !sameObject;
    // Two sets that end where they began have restored an earlier task's value.
    boolean left = changed || before.sets == 1 || before.initialized;
    if (!left && after.size == 0) {
      return;
    }
    ThreadLocalLeftover leftover =
        left
            ? leftoverOf(key, origin, type, false)
            : leftovers.get(Arrays.asList(key, origin, type.key, false));
    if (leftover == null) {
      return;
    }
    leftover.noteSize(before.size, after.size);
    if (!left) {
      return;
    }
    leftover.noteChange(wasSet, changed, before);
    if (!leftover.siteIsExact) {
      String exact = before.use == null ? null : before.use.site;
      leftover.siteIsExact = exact != null;
      leftover.setAt = exact != null ? exact : wasSet ? key.usualSite(type) : null;
      key.hunting = exact == null && after.kind != ValueKind.HELPER;
    }
    leftover.noteValue(value, after.kind);
  }

  private void noteFound(
      Thread worker, PoolOrigin origin, boolean inherited, @Nullable BooleanSupplier hasRun) {
    ValueSummary summary = new ValueSummary();
    ThreadLocalMaps.forEach(
        worker,
        inherited,
        (threadLocal, value) -> {
          summary.lookAt(value);
          WatchedThreadLocal key =
              summary.kind.hasIdentity() && (hasRun == null || !hasRun.getAsBoolean())
                  ? keyOf(threadLocal)
                  : null;
          ThreadLocalLeftover leftover =
              key == null ? null : leftoverOf(key, origin, null, inherited);
          if (leftover != null) {
            leftover.noteValue(value, summary.kind);
          }
        });
  }

  private @Nullable ThreadLocalLeftover leftoverOf(
      WatchedThreadLocal key, PoolOrigin origin, @Nullable TaskType type, boolean inherited) {
    List<Object> id = Arrays.asList(key, origin, type == null ? null : type.key, inherited);
    ThreadLocalLeftover leftover = leftovers.get(id);
    if (leftover == null
        && (leftovers.size() >= MAX_LEFTOVERS || !Store.THREADLOCALS.reserve(LEFTOVER_BYTES))) {
      dropped.incrementAndGet();
      return null;
    }
    return leftover != null
        ? leftover
        : leftovers.computeIfAbsent(
            id, unused -> new ThreadLocalLeftover(key, origin, type, inherited));
  }

  private static String nameOf(WatchedThreadLocal key) {
    String name = key.name;
    return name != null ? name : ThreadLocalNames.describe(key);
  }
}
