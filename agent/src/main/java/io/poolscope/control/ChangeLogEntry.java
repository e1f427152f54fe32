package io.poolscope.control;

import static java.util.Objects.requireNonNull;

import io.poolscope.model.Change;
import io.poolscope.model.ChangeSource;
import io.poolscope.model.Setting;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** A logged change, with what it takes to undo it. */
final class ChangeLogEntry {
  final long id;
  final Map<Long, PoolChange> stepByPoolKey = new LinkedHashMap<>();

  /** It only took another change away, so it stands over no earlier one. */
  final boolean cancelsOut;

  volatile Change change;
  volatile long dueNanos;

  /** Why it is still in force after its time. */
  volatile @Nullable String overdue;

  ChangeLogEntry(Change change, Collection<PoolChange> steps, boolean cancelsOut) {
    this.id = requireNonNull(change.id);
    this.change = change;
    this.cancelsOut = cancelsOut;
    steps.forEach(step -> stepByPoolKey.put(step.poolKey, step));
    long millis = change.expiresMillis == null ? 0 : change.expiresMillis - change.timeMillis;
    dueNanos = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(millis);
  }

  PoolChange step(long poolKey) {
    return requireNonNull(stepByPoolKey.get(poolKey));
  }

  boolean decides(long poolKey, Setting setting) {
    PoolChange step = stepByPoolKey.get(poolKey);
    return step != null && isInForce() && step.decides.contains(setting);
  }

  boolean isInForce() {
    return !cancelsOut && change.undoneBy == null;
  }

  boolean isPending() {
    return change.expiresMillis != null && change.undoneBy == null;
  }

  boolean isTuningStep() {
    return change.author.source == ChangeSource.TUNE;
  }

  boolean isAutomatic() {
    ChangeSource source = change.author.source;
    return source == ChangeSource.APPLICATION || source == ChangeSource.CONFIG;
  }
}
