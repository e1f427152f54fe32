package io.poolscope.diagnose;

import io.poolscope.model.PoolSnapshot;
import io.poolscope.model.TaskTypeSnapshot;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/**
 * What a rule remembers of each task type. What it has not asked about for a while is forgotten.
 */
final class TypeStates<S> {
  private static final long KEPT_MILLIS = 900_000;

  private final Supplier<S> fresh;
  private final Map<List<String>, S> states = new HashMap<>();
  private final Map<List<String>, Long> askedAt = new HashMap<>();
  private long sweptAt;

  TypeStates(Supplier<S> fresh) {
    this.fresh = fresh;
  }

  S of(PoolSnapshot pool, TaskTypeSnapshot type, long now) {
    if (now - sweptAt > KEPT_MILLIS) {
      sweptAt = now;
      askedAt.values().removeIf(asked -> now - asked > KEPT_MILLIS);
      states.keySet().retainAll(askedAt.keySet());
    }
    List<String> key = Arrays.asList(pool.name, type.name);
    askedAt.put(key, now);
    return states.computeIfAbsent(key, unused -> fresh.get());
  }
}
