package io.poolscope.tune;

import io.poolscope.model.PoolSnapshot;
import io.poolscope.model.Snapshot;
import io.poolscope.model.TriedLimit;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/** What trials have shown of each pool's limit, for as long as nothing speaks against it. */
final class TriedLimits {
  private static final long KEPT_NANOS = TimeUnit.HOURS.toNanos(6);

  /** A pool that finishes this much more than it could has had its limit raised. */
  private static final double RAISED = 1.25;

  private static final int RAISED_SECONDS = 10;

  private final Map<String, TriedLimit> limits = new HashMap<>();
  private final Map<String, Long> foundNanos = new HashMap<>();

  synchronized void note(String pool, Outcome outcome) {
    TriedLimit earlier = limits.get(pool);
    if (outcome.limit != null && outcome.kind != Outcome.Kind.CONFOUNDED) {
      limits.put(pool, outcome.limit);
      foundNanos.put(pool, System.nanoTime());
    } else if (outcome.kind == Outcome.Kind.MET
        && earlier != null
        && outcome.size > earlier.threads) {
      limits.remove(pool);
    }
  }

  synchronized Map<String, TriedLimit> at(Snapshot snapshot) {

    foundNanos.values().removeIf(found -> System.nanoTime() - found > KEPT_NANOS);
    limits.keySet().retainAll(foundNanos.keySet());
    limits.entrySet().removeIf(entry -> !holds(entry.getValue(), entry.getKey(), snapshot));
    return new HashMap<>(limits);
  }

  private static boolean holds(TriedLimit limit, String name, Snapshot snapshot) {
    PoolSnapshot pool = snapshot.pool(name);
    return pool != null
        && (pool.history.size() < RAISED_SECONDS
            || pool.history.last(RAISED_SECONDS).stream()
                .anyMatch(point -> point.completed <= RAISED * limit.throughput));
  }
}
