package io.poolscope.pool;

import io.poolscope.jvm.PrivateFields;
import io.poolscope.jvm.Threads;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Finds the pools that already have threads. */
public final class PoolDiscovery {
  /** How many wrappers a thread factory may have put around the worker. */
  private static final int MAX_DEPTH = 4;

  private PoolDiscovery() {}

  public static List<Object> existingPools() {
    Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    List<Object> pools = new ArrayList<>();
    for (Thread thread : threads()) {
      search(thread, MAX_DEPTH, seen, pools);
    }
    pools.addAll(PoolAdapters.PER_TASK.registered());
    return pools;
  }

  /** Oldest first. Unlike getAllStackTraces, this does not pause the JVM. */
  public static List<Thread> threads() {
    ThreadGroup root = rootGroup();
    Thread[] found = new Thread[2 * root.activeCount() + 16];
    TreeMap<Long, Thread> byId = new TreeMap<>();
    for (int i = root.enumerate(found) - 1; i >= 0; i--) {
      byId.put(Threads.idOf(found[i]), found[i]);
    }
    return new ArrayList<>(byId.values());
  }

  public static ThreadGroup rootGroup() {
    ThreadGroup root = Thread.currentThread().getThreadGroup();
    while (root.getParent() != null) {
      root = root.getParent();
    }
    return root;
  }

  private static void search(
      @Nullable Object candidate, int depth, Set<Object> seen, List<Object> pools) {
    if (candidate == null || depth < 0 || !seen.add(candidate)) {
      return;
    }
    for (PoolAdapter adapter : PoolAdapters.ALL) {
      Object pool = adapter.ownerOf(candidate);
      if (pool != null) {
        if (seen.add(pool)) {
          pools.add(pool);
        }
        return;
      }
    }
    if (candidate instanceof Thread) {
      // From JDK 19 the thread's Runnable is in a holder.
      search(
          PrivateFields.read(PrivateFields.read(candidate, "holder"), "task"),
          depth - 1,
          seen,
          pools);
    }
    for (Field field : PrivateFields.of(candidate.getClass())) {
      if (Runnable.class.isAssignableFrom(field.getType())
          && !Thread.class.isAssignableFrom(field.getType())) {
        search(PrivateFields.read(candidate, field), depth - 1, seen, pools);
      }
    }
  }
}
