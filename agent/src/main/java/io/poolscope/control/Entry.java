package io.poolscope.control;

import static java.util.Objects.requireNonNull;

import io.poolscope.model.Change;
import io.poolscope.model.ChangeSource;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** A logged change, with what it takes to undo it. */
final class Entry {
  final long id;
  final Map<Long, Step> stepByPoolId = new LinkedHashMap<>();

  /** It only took another change away, so it stands over no earlier one. */
  final boolean cancelsOut;

  volatile Change change;
  volatile long dueNanos;

  /** Why it is still in force after its time. */
  volatile @Nullable String overdue;

  Entry(Change change, Collection<Step> steps, boolean cancelsOut) {
    this.id = requireNonNull(change.id);
    this.change = change;
    this.cancelsOut = cancelsOut;
    steps.forEach(step -> stepByPoolId.put(step.poolId, step));
    long millis = change.expiresMillis == null ? 0 : change.expiresMillis - change.timeMillis;
    dueNanos = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(millis);
  }

  boolean isInForce() {
    return !cancelsOut && change.undoneBy == null;
  }

  boolean isPending() {
    return change.expiresMillis != null && change.undoneBy == null;
  }

  boolean isAutomatic() {
    ChangeSource source = change.author.source;
    return source == ChangeSource.APPLICATION || source == ChangeSource.CONFIG;
  }
}
