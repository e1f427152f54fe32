package io.poolscope.control;

import io.poolscope.model.Author;
import io.poolscope.model.Change;
import io.poolscope.model.Settings;
import io.poolscope.pool.LivePool;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A change that has been checked but not made. It holds its pools, so it lives for one job. */
final class ChangeDraft {
  final String pool;
  final Author author;
  final Map<LivePool, PoolChange> steps = new LinkedHashMap<>();

  /** With those that leave a pool as it is, and may still defer a value. */
  final List<PoolChange> planned = new ArrayList<>();

  final Set<String> warnings = new LinkedHashSet<>();
  @Nullable Long forMillis;
  @Nullable ChangeLogEntry undoes;
  private Settings before;
  private Settings after;

  /** The settings are shown if no step is added. */
  ChangeDraft(String pool, Author author, Settings unchanged) {
    this.pool = pool;
    this.author = author;
    before = unchanged;
    after = unchanged;
  }

  void add(LivePool target, PoolChange step) {
    planned.add(step);
    if (!step.isEmpty()) {
      steps.put(target, step);
      before = step.before;
      after = step.after;
    }
  }

  Change toChange(@Nullable Long id) {
    long now = System.currentTimeMillis();
    return new Change(
        id,
        now,
        pool,
        author,
        before,
        after,
        new ArrayList<>(warnings),
        forMillis == null ? null : now + forMillis,
        undoes == null ? null : undoes.id,
        null);
  }
}
