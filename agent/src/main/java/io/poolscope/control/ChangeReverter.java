package io.poolscope.control;

import static io.poolscope.model.ChangeRefused.Why.IMPOSSIBLE;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import io.poolscope.control.editor.PoolEditor;
import io.poolscope.control.editor.PoolOwners;
import io.poolscope.control.editor.SettingLimits;
import io.poolscope.model.Author;
import io.poolscope.model.Change;
import io.poolscope.model.ChangeRefused;
import io.poolscope.model.RunState;
import io.poolscope.model.Setting;
import io.poolscope.model.Settings;
import io.poolscope.pool.LivePool;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;

/** Takes changes back. A revert is all or nothing; an expiry takes back what is left to take. */
final class ChangeReverter {
  private static final long RETRY_NANOS = TimeUnit.SECONDS.toNanos(5);
  private static final String DO_NOT_FIT =
      "Its old values do not fit with what has changed since. Use resize.";

  private final ChangeLog log;
  private final ChangesInForce inForce;
  private final PoolOwners owners;
  private final ChangeCommitter committer;

  ChangeReverter(ChangeLog log, ChangeCommitter committer) {
    this.log = log;
    this.committer = committer;
    inForce = committer.inForce;
    owners = committer.owners;
  }

  List<LivePool> poolsOf(ChangeLogEntry entry, List<LivePool> all) {
    return all.stream()
        .filter(pool -> entry.stepByPoolKey.containsKey(owners.key(pool)))
        .collect(toList());
  }

  Change revert(ChangeLogEntry entry, List<LivePool> pools, Author author) {
    if (entry.change.undoneBy != null) {
      throw refusal(entry, "Change " + entry.change.undoneBy + " has undone it already.");
    }
    if (pools.isEmpty()) {
      throw refusal(entry, "It is in force in no pool that still runs.");
    }
    ChangeDraft draft = draft(entry, pools, author);
    for (LivePool pool : pools) {
      PoolChange step = reverting(entry, entry.step(owners.key(pool)), committer.current(pool));
      ChangeChecks.requirePossible(pool, step.before, step.after);
      add(draft, pool, step);
    }
    return committer.commitUndo(draft);
  }

  private PoolChange reverting(ChangeLogEntry entry, PoolChange made, Settings from) {
    long key = made.poolKey;
    Set<Setting> onTop = inForce.onTop(entry, made, from);
    for (Setting setting : made.decides) {
      if (!onTop.contains(setting)) {
        ChangeLogEntry later = log.over(entry, key, setting);
        String by = later == null ? "" : ", in change " + later.id;
        throw refusal(
            entry, "Its " + setting.key + " has changed again since" + by + ". Use resize.");
      }
    }
    if (entry.cancelsOut) {
      // To revert an undo is to make a new change.
      Settings again = Setting.copy(made.decides, made.restore, Settings.NONE);
      if (SettingLimits.contradiction(Setting.overlay(from, again)) != null) {
        throw refusal(entry, DO_NOT_FIT);
      }
      return inForce.add(key, from, again, Settings.NONE);
    }
    PoolChange step = inForce.remove(entry, made, from);
    for (Setting setting : Setting.givenIn(step.deferred)) {
      Setting limit = requireNonNull(ExclusiveSettings.of(setting)).other(setting);
      if (made.decides.contains(setting) && inForce.id(key, limit, entry) > entry.id) {
        throw refusal(entry, DO_NOT_FIT);
      }
    }
    return step;
  }

  /** If the pool refuses, the change stays pending, and says why. */
  void expire(ChangeLogEntry entry, List<LivePool> pools, Author author) {
    if (!entry.isPending()) {
      return;
    }
    try {
      ChangeDraft draft = draft(entry, pools, author);
      Map<Long, PoolChange> unreached = new HashMap<>(entry.stepByPoolKey);
      for (LivePool pool : pools) {
        PoolChange made = entry.step(owners.key(pool));
        // An owner may have made its next pool while the last one still drains.
        if (pool.read().state == RunState.RUNNING) {
          unreached.remove(made.poolKey);
        }
        Settings from = committer.current(pool);
        if (!inForce.onTop(entry, made, from).equals(made.decides)) {
          draft.warnings.add("Settings that have changed again since keep their later values.");
        }
        add(draft, pool, inForce.remove(entry, made, from));
      }
      List<PoolChange> ofStoppedOwners = ofStoppedOwners(entry, unreached.values());
      draft.planned.addAll(ofStoppedOwners);
      ofStoppedOwners.forEach(step -> owners.tell(step.poolKey, step.before, step.after));
      committer.commitUndo(draft);
    } catch (ChangeRefused refused) {
      entry.dueNanos = System.nanoTime() + RETRY_NANOS;
      entry.overdue =
          "Change " + entry.id + " could not be undone in time. " + refused.getMessage();
    }
  }

  /** An owner without a running pool would hand the change on to its next one. */
  private List<PoolChange> ofStoppedOwners(ChangeLogEntry entry, Collection<PoolChange> unreached) {
    List<PoolChange> steps = new ArrayList<>();
    for (PoolChange made : unreached) {
      if (owners.hasRunningPool(made.poolKey)) {
        throw refusal(entry, "The agent has not yet seen the pool that its owner has made anew.");
      }
      Settings from = owners.settings(made.poolKey);
      if (from != null) {
        steps.add(inForce.remove(entry, made, from));
      }
    }
    return steps;
  }

  private static ChangeDraft draft(ChangeLogEntry entry, List<LivePool> pools, Author author) {
    LivePool newest = pools.isEmpty() ? null : pools.get(pools.size() - 1);
    ChangeDraft draft =
        newest == null
            ? new ChangeDraft(entry.change.pool, author, entry.change.after)
            : new ChangeDraft(newest.name(), author, PoolEditor.settings(newest));
    draft.undoes = entry;
    if (newest == null) {
      draft.warnings.add("The pool has ended.");
    }
    return draft;
  }

  private static void add(ChangeDraft draft, LivePool pool, PoolChange step) {
    draft.add(pool, step);
    draft.warnings.addAll(OverlapWarnings.ofDeferred(step));
    String waits = PoolEditor.waitingShrink(pool, step.before, step.after);
    if (waits != null) {
      draft.warnings.add(waits);
    }
  }

  private static ChangeRefused refusal(ChangeLogEntry entry, String sentence) {
    return new ChangeRefused(IMPOSSIBLE, "Change " + entry.id + " cannot be undone. " + sentence);
  }
}
