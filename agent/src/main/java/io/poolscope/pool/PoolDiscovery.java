package io.poolscope.pool;

import io.poolscope.jvm.PrivateFields;
import io.poolscope.jvm.Threads;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds the pools that already have threads. */
public final class PoolDiscovery {
  /** How many wrappers a thread factory may have put around the worker. */
  private static final int MAX_DEPTH = 4;

  private PoolDiscovery() {}

  public static List<Object> existingPools(List<PoolAdapter> adapters) {
    Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    List<Object> pools = new ArrayList<>();
    for (Thread thread : Threads.all()) {
      search(thread, MAX_DEPTH, adapters, seen, pools);
    }
    for (PoolAdapter adapter : adapters) {
      pools.addAll(adapter.poolsWithoutListedThreads());
    }
    return pools;
  }

  private static void search(
      @Nullable Object candidate,
      int depth,
      List<PoolAdapter> adapters,
      Set<Object> seen,
      List<Object> pools) {
    if (candidate == null || depth < 0 || !seen.add(candidate)) {
      return;
    }
    for (PoolAdapter adapter : adapters) {
      Object pool = adapter.poolOf(candidate);
      if (pool != null) {
        if (seen.add(pool)) {
          pools.add(pool);
        }
        return;
      }
    }
    if (candidate instanceof Thread) {
      search(Threads.taskOf((Thread) candidate), depth - 1, adapters, seen, pools);
    }
    for (Field field : PrivateFields.of(candidate.getClass())) {
      if (Runnable.class.isAssignableFrom(field.getType())
          && !Thread.class.isAssignableFrom(field.getType())) {
        search(PrivateFields.read(candidate, field), depth - 1, adapters, seen, pools);
      }
    }
  }
}
