package io.poolscope.control;

import static io.poolscope.model.ChangeRefused.Why.IMPOSSIBLE;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import io.poolscope.model.Author;
import io.poolscope.model.Change;
import io.poolscope.model.ChangeRefused;
import io.poolscope.model.Setting;
import io.poolscope.model.Settings;
import io.poolscope.pool.LivePool;
import io.poolscope.pool.set.Limits;
import io.poolscope.pool.set.PoolEditor;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.TimeUnit;

/** Takes changes back. A revert is all or nothing; an expiry takes back what is left to take. */
final class Undoing {
  private static final long RETRY_NANOS = TimeUnit.SECONDS.toNanos(5);

  private final ChangeLog log;
  private final Committer committer;

  Undoing(ChangeLog log, Committer committer) {
    this.log = log;
    this.committer = committer;
  }

  static List<LivePool> poolsOf(Entry entry, List<LivePool> all) {
    return all.stream().filter(pool -> entry.stepByPoolId.containsKey(pool.id())).collect(toList());
  }

  Change revert(Entry entry, List<LivePool> pools, Author author) {
    if (entry.change.undoneBy != null) {
      throw refusal(entry, "Change " + entry.change.undoneBy + " has undone it already.");
    }
    if (pools.isEmpty()) {
      throw refusal(entry, "It is in force in no pool that still runs.");
    }
    Draft draft = draft(entry, pools, author);
    for (LivePool pool : pools) {
      Step step = requireNonNull(entry.stepByPoolId.get(pool.id()));
      Settings from = committer.current(pool);
      for (Setting setting : step.touched) {
        Entry later = log.over(entry, pool.id(), setting);
        if (later != null || !Objects.equals(setting.of(from), setting.of(step.after))) {
          String by = later == null ? "" : ", in change " + later.id;
          throw refusal(
              entry, "Its " + setting.key + " has changed again since" + by + ". Use resize.");
        }
      }
      Settings to = Setting.copy(step.touched, step.restore, from);
      if (Limits.contradiction(to) != null) {
        throw refusal(entry, "Its old values do not fit with what has changed since. Use resize.");
      }
      Rules.requirePossible(pool, from, to);
      add(draft, pool, from, to);
    }
    return committer.commitUndo(draft);
  }

  /** If the pool refuses, the change stays pending, and says why. */
  void expire(Entry entry, List<LivePool> pools, Author author) {
    if (!entry.isPending()) {
      return;
    }
    try {
      Draft draft = draft(entry, pools, author);
      for (LivePool pool : pools) {
        Step step = requireNonNull(entry.stepByPoolId.get(pool.id()));
        Settings from = committer.current(pool);
        Set<Setting> restored = stillInForce(entry, step, from);
        Settings to = Rules.fit(from, Setting.copy(restored, step.restore, from), restored);
        if (!to.equals(Setting.copy(step.touched, step.restore, from))) {
          draft.warnings.add("Settings that have changed again since keep their later values.");
        }
        add(draft, pool, from, to);
      }
      committer.commitUndo(draft);
    } catch (ChangeRefused refused) {
      entry.dueNanos = System.nanoTime() + RETRY_NANOS;
      entry.overdue =
          "Change " + entry.id + " could not be undone in time. " + refused.getMessage();
    }
  }

  /** A later change of a setting stays, but must not bring this one back when it is undone. */
  private Set<Setting> stillInForce(Entry entry, Step step, Settings now) {
    Set<Setting> inForce = EnumSet.noneOf(Setting.class);
    for (Setting setting : step.touched) {
      Entry later = log.over(entry, step.poolId, setting);
      if (later != null) {
        Step next = requireNonNull(later.stepByPoolId.get(step.poolId));
        next.restore = setting.with(next.restore, setting.of(step.restore));
      } else if (Objects.equals(setting.of(now), setting.of(step.after))) {
        inForce.add(setting);
      }
    }
    return inForce;
  }

  private static Draft draft(Entry entry, List<LivePool> pools, Author author) {
    LivePool newest = pools.isEmpty() ? null : pools.get(pools.size() - 1);
    Draft draft =
        newest == null
            ? new Draft(entry.change.pool, author, entry.change.after)
            : new Draft(newest.name(), author, PoolEditor.settings(newest));
    draft.undoes = entry;
    if (newest == null) {
      draft.warnings.add("The pool has ended.");
    }
    return draft;
  }

  private static void add(Draft draft, LivePool pool, Settings from, Settings to) {
    draft.add(pool, new Step(pool.id(), from, to));
    String waits = PoolEditor.waitingShrink(pool, from, to);
    if (waits != null) {
      draft.warnings.add(waits);
    }
  }

  private static ChangeRefused refusal(Entry entry, String sentence) {
    return new ChangeRefused(IMPOSSIBLE, "Change " + entry.id + " cannot be undone. " + sentence);
  }
}
