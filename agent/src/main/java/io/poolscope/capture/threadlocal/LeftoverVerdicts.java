package io.poolscope.capture.threadlocal;

import io.poolscope.bootstrap.ThreadLocalHooks;
import io.poolscope.model.ApplicationPackages;
import io.poolscope.model.Leftover;
import io.poolscope.model.LeftoverKind;
import io.poolscope.model.TestTraces;
import io.poolscope.pool.Labels;
import io.poolscope.task.TaskType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The collector's side of the leftovers: it names and judges them, and tells the hooks what is
 * worth watching.
 */
final class LeftoverVerdicts {
  private final Collection<ThreadLocalLeftover> leftovers;
  private final ThreadLocalNames names = new ThreadLocalNames();
  private volatile ApplicationPackages application = ApplicationPackages.UNKNOWN;

  /** The collection is a live view. */
  LeftoverVerdicts(Collection<ThreadLocalLeftover> leftovers) {
    this.leftovers = leftovers;
  }

  /** Returns how many it has removed: caches whose ThreadLocal is gone. */
  int update(ApplicationPackages latest) {
    application = latest;
    Set<WatchedThreadLocal> unnamed = new HashSet<>();
    Set<WatchedThreadLocal> suspects = new HashSet<>();
    Set<WatchedThreadLocal> leaking = new HashSet<>();
    Set<WatchedThreadLocal> open = new HashSet<>();
    int removed = 0;
    for (Iterator<ThreadLocalLeftover> each = leftovers.iterator(); each.hasNext(); ) {
      ThreadLocalLeftover leftover = each.next();
      WatchedThreadLocal key = leftover.key;
      String name = key.name;
      LeftoverClassifier classifier =
          new LeftoverClassifier(
              leftover, name != null ? name : ThreadLocalNames.describe(key), latest);
      boolean isCache = classifier.kind(true) == LeftoverKind.CACHE;
      if (name == null || (!key.usedBy.isEmpty() && name.equals("(unknown)"))) {
        unnamed.add(key);
        if (!isCache
            || (leftover.kind.hasIdentity() && (leftover.type == null || leftover.wasWritten()))) {
          suspects.add(key);
        }
      } else if (isCache && key.get() == null) {
        each.remove();
        leftover.tests.release();
        removed++;
      }
      if (!isCache) {
        leaking.add(key);
      }
      if (classifier.mayBeContext() || leftover.inherited) {
        open.add(key);
      }
    }
    for (ThreadLocalLeftover leftover : leftovers) {
      WatchedThreadLocal key = leftover.key;
      key.harmless = key.name != null && !leaking.contains(key);
      ThreadLocalHooks.setRoutine(key.hash, key.harmless && !open.contains(key));
    }
    if (!unnamed.isEmpty()) {
      unnamed.forEach(key -> key.name = null);
      names.name(unnamed, suspects);
    }
    return removed;
  }

  List<Leftover> snapshot(Labels labels, boolean exiting) {
    Map<List<Object>, Leftover> merged = new LinkedHashMap<>();
    for (ThreadLocalLeftover leftover : leftovers) {
      String name = leftover.key.name;
      // Until it has its name, a cache cannot be told from a leak.
      if (name == null || leftover.count.get() == 0 || !labels.covers(leftover.madeNanos)) {
        continue;
      }
      LeftoverClassifier classifier = new LeftoverClassifier(leftover, name, application);
      LeftoverKind kind = classifier.kind(exiting);
      String pool = labels.pool(leftover.origin);
      String task =
          leftover.type == null || leftover.type == TaskType.OTHER
              ? null
              : labels.task(leftover.origin, leftover.type);
      List<Object> id = Arrays.asList(kind, pool, task, name, classifier.mdcKey());
      Leftover twin = merged.get(id);
      AccessSite site = leftover.setAt;
      merged.put(
          id,
          new Leftover(
              kind,
              pool,
              task,
              name,
              classifier.mdcKey(),
              leftover.valueType,
              site == null ? null : site.describe(application),
              leftover.count.get() + (twin == null ? 0 : twin.count),
              TestTraces.union(
                  leftover.tests.names(), twin == null ? Collections.emptyList() : twin.tests)));
    }
    List<Leftover> all = new ArrayList<>(merged.values());
    all.sort(
        Comparator.comparing((Leftover left) -> left.kind)
            .thenComparing(left -> left.threadLocal)
            .thenComparing(left -> String.valueOf(left.mdcKey))
            .thenComparing(left -> left.pool)
            .thenComparing(left -> String.valueOf(left.task)));
    return all;
  }
}
