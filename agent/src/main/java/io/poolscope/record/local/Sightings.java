package io.poolscope.record.local;

import io.poolscope.model.Leftover;
import io.poolscope.model.LeftoverKind;
import io.poolscope.pool.Labels;
import io.poolscope.pool.Origin;
import io.poolscope.pool.TaskType;
import io.poolscope.pool.WeakTable;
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
public final class Sightings {
  private static final int MAX_KEYS = 10_000;
  private static final int MAX_SIGHTINGS = 5000;

  /** About a hundredth of a core, and only while a leak's line is being looked for. */
  private static final int TRACES_PER_TICK = 2500;

  private final WeakTable<Key> keys = new WeakTable<>(1024);

  /** Some of the keys again, by the ThreadLocal's own hash. Racy: a key says whose it is. */
  private final @Nullable Key[] nearby = new Key[512];

  private final ConcurrentMap<List<Object>, Sighting> sightings = new ConcurrentHashMap<>();
  private final AtomicInteger traces = new AtomicInteger();
  private final AtomicLong dropped = new AtomicLong();
  private final KeyNames names = new KeyNames();

  /** On a new worker, before its first task. */
  public void noteInherited(Thread worker, Origin origin) {
    noteFound(worker, origin, true, null);
  }

  /** For an idle worker. What it holds counts only if it has run no task meanwhile. */
  public void noteOlderThanAgent(Thread worker, Origin origin, BooleanSupplier hasRun) {
    noteFound(worker, origin, true, hasRun);
    noteFound(worker, origin, false, hasRun);
  }

  /** Names the ThreadLocals that are new. It takes a while, so it is not for a hook. */
  public synchronized void tick() {
    traces.set(0);
    if (sightings.isEmpty() && keys.size() < MAX_KEYS / 10) {
      return;
    }
    keys.sweep();
    Set<Key> unnamed = new HashSet<>();
    Set<Key> suspects = new HashSet<>();
    Set<Key> leaking = new HashSet<>();
    Set<Key> open = new HashSet<>();
    for (Iterator<Sighting> each = sightings.values().iterator(); each.hasNext(); ) {
      Sighting seen = each.next();
      Key key = seen.key;
      boolean cache = Verdicts.of(seen, nameOf(key)) == LeftoverKind.CACHE;
      if (key.name == null || (!key.usedBy.isEmpty() && "(unknown)".equals(key.name))) {
        unnamed.add(key);
        if (seen.nature.hasIdentity() && (!cache || seen.type == null)) {
          suspects.add(key);
        }
      } else if (cache && key.get() == null) {
        each.remove();
      }
      if (!cache) {
        leaking.add(key);
      }
      if (!Verdicts.isCacheByName(seen, nameOf(key))) {
        open.add(key);
      }
    }
    for (Sighting seen : sightings.values()) {
      seen.key.harmless = seen.key.name != null && !leaking.contains(seen.key);
      seen.key.settled = seen.key.harmless && !open.contains(seen.key);
    }
    if (!unnamed.isEmpty()) {
      for (Key key : unnamed) {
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
    for (Sighting seen : sightings.values()) {
      String name = seen.key.name;
      // Until it has its name, a cache cannot be told from a leak.
      if (name == null || seen.count.get() == 0) {
        continue;
      }
      LeftoverKind kind = Verdicts.of(seen, name);
      String pool = labels.pool(seen.origin);
      String task =
          seen.type == null || seen.type == TaskType.OTHER
              ? null
              : labels.task(seen.origin, seen.type);
      Leftover twin = merged.get(Arrays.asList(kind, pool, task, name));
      merged.put(
          Arrays.asList(kind, pool, task, name),
          new Leftover(
              kind,
              pool,
              task,
              name,
              seen.valueType,
              seen.setAt,
              seen.count.get() + (twin == null ? 0 : twin.count)));
    }
    List<Leftover> all = new ArrayList<>(merged.values());
    all.sort(
        Comparator.comparing((Leftover left) -> left.kind)
            .thenComparing(left -> left.threadLocal)
            .thenComparing(left -> left.pool)
            .thenComparing(left -> String.valueOf(left.task)));
    return all;
  }

  @Nullable Key keyOf(Object threadLocal, int hash) {
    int slot = hash & (nearby.length - 1);
    Key near = nearby[slot];
    if (near != null && near.get() == threadLocal) {
      return near;
    }
    Key key = keyOf(threadLocal);
    if (key != null) {
      nearby[slot] = key;
    }
    return key;
  }

  /** Null for one that is not watched. The JDK's own subclasses, one to each read lock, are not. */
  private @Nullable Key keyOf(Object threadLocal) {
    Class<?> type = threadLocal.getClass();
    if (type.getClassLoader() == null && !type.getName().startsWith("java.lang.")) {
      return null;
    }
    Key key = keys.find(threadLocal);
    return key != null || keys.size() >= MAX_KEYS
        ? key
        : keys.addIfAbsent(threadLocal, new Key(threadLocal));
  }

  boolean mayTrace() {
    return traces.get() < TRACES_PER_TICK && traces.incrementAndGet() > 0;
  }

  void noteLeft(Key key, Touch before, Object value, Contents after, Origin origin, TaskType type) {
    boolean wasSet = before.sets > 0;
    boolean sameObject = before.identity == Touch.identityOf(value, after.nature);
    boolean changed =
        before.nature != after.nature || before.fingerprint != after.fingerprint || !sameObject;
    // Two sets that end where they began have restored an earlier task's value.
    boolean left = changed || before.sets == 1 || before.initialized;
    if (!left && after.size == 0) {
      return;
    }
    Sighting seen =
        left
            ? sighting(key, origin, type, false)
            : sightings.get(Arrays.asList(key, origin, type.key, false));
    if (seen == null) {
      return;
    }
    seen.noteSize(before.size, after.size);
    if (!left) {
      return;
    }
    seen.noteChange(wasSet, changed, before);
    if (!seen.siteIsExact) {
      String exact = before.use == null ? null : before.use.site;
      seen.siteIsExact = exact != null;
      seen.setAt = exact != null ? exact : wasSet ? key.usualSite(type) : null;
      key.hunting = exact == null && after.nature != Nature.HELPER;
    }
    seen.noteValue(value, after.nature);
  }

  private void noteFound(
      Thread worker, Origin origin, boolean inherited, @Nullable BooleanSupplier hasRun) {
    Contents contents = new Contents();
    Slots.forEach(
        worker,
        inherited,
        (threadLocal, value) -> {
          contents.lookAt(value);
          Key key =
              contents.nature.hasIdentity() && (hasRun == null || !hasRun.getAsBoolean())
                  ? keyOf(threadLocal)
                  : null;
          Sighting seen = key == null ? null : sighting(key, origin, null, inherited);
          if (seen != null) {
            seen.noteValue(value, contents.nature);
          }
        });
  }

  private @Nullable Sighting sighting(
      Key key, Origin origin, @Nullable TaskType type, boolean inherited) {
    List<Object> id = Arrays.asList(key, origin, type == null ? null : type.key, inherited);
    Sighting seen = sightings.get(id);
    if (seen == null && sightings.size() >= MAX_SIGHTINGS) {
      dropped.incrementAndGet();
      return null;
    }
    return seen != null
        ? seen
        : sightings.computeIfAbsent(id, unused -> new Sighting(key, origin, type, inherited));
  }

  private static String nameOf(Key key) {
    String name = key.name;
    return name != null ? name : KeyNames.describe(key);
  }
}
