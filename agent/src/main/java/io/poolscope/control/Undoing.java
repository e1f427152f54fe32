package io.poolscope.control;

import static io.poolscope.model.ChangeRefused.Why.IMPOSSIBLE;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import io.poolscope.model.Author;
import io.poolscope.model.Change;
import io.poolscope.model.ChangeRefused;
import io.poolscope.model.RunState;
import io.poolscope.model.Setting;
import io.poolscope.model.Settings;
import io.poolscope.pool.LivePool;
import io.poolscope.pool.set.Limits;
import io.poolscope.pool.set.Owners;
import io.poolscope.pool.set.PoolEditor;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;

/** Takes changes back. A revert is all or nothing; an expiry takes back what is left to take. */
final class Undoing {
  private static final long RETRY_NANOS = TimeUnit.SECONDS.toNanos(5);
  private static final String DO_NOT_FIT =
      "Its old values do not fit with what has changed since. Use resize.";

  private final ChangeLog log;
  private final Layers layers;
  private final Owners owners;
  private final Committer committer;

  Undoing(ChangeLog log, Committer committer) {
    this.log = log;
    this.committer = committer;
    layers = committer.layers;
    owners = committer.owners;
  }

  List<LivePool> poolsOf(Entry entry, List<LivePool> all) {
    return all.stream()
        .filter(pool -> entry.stepByPoolKey.containsKey(owners.key(pool)))
        .collect(toList());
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
      Step step = reverting(entry, entry.step(owners.key(pool)), committer.current(pool));
      Rules.requirePossible(pool, step.before, step.after);
      add(draft, pool, step);
    }
    return committer.commitUndo(draft);
  }

  private Step reverting(Entry entry, Step made, Settings from) {
    long key = made.poolKey;
    Set<Setting> onTop = layers.onTop(entry, made, from);
    for (Setting setting : made.decides) {
      if (!onTop.contains(setting)) {
        Entry later = log.over(entry, key, setting);
        String by = later == null ? "" : ", in change " + later.id;
        throw refusal(
            entry, "Its " + setting.key + " has changed again since" + by + ". Use resize.");
      }
    }
    if (entry.cancelsOut) {
      // To revert an undo is to make a new change.
      Settings again = Setting.copy(made.decides, made.restore, Settings.NONE);
      if (Limits.contradiction(Setting.overlay(from, again)) != null) {
        throw refusal(entry, DO_NOT_FIT);
      }
      return layers.add(key, from, again, Settings.NONE);
    }
    Step step = layers.remove(entry, made, from);
    for (Setting setting : Setting.givenIn(step.deferred)) {
      Setting limit = requireNonNull(Pair.of(setting)).other(setting);
      if (made.decides.contains(setting) && layers.id(key, limit, entry) > entry.id) {
        throw refusal(entry, DO_NOT_FIT);
      }
    }
    return step;
  }

  /** If the pool refuses, the change stays pending, and says why. */
  void expire(Entry entry, List<LivePool> pools, Author author) {
    if (!entry.isPending()) {
      return;
    }
    try {
      Draft draft = draft(entry, pools, author);
      Map<Long, Step> unreached = new HashMap<>(entry.stepByPoolKey);
      for (LivePool pool : pools) {
        Step made = entry.step(owners.key(pool));
        // An owner may have made its next pool while the last one still drains.
        if (pool.read().state == RunState.RUNNING) {
          unreached.remove(made.poolKey);
        }
        Settings from = committer.current(pool);
        if (!layers.onTop(entry, made, from).equals(made.decides)) {
          draft.warnings.add("Settings that have changed again since keep their later values.");
        }
        add(draft, pool, layers.remove(entry, made, from));
      }
      List<Step> ofStoppedOwners = ofStoppedOwners(entry, unreached.values());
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
  private List<Step> ofStoppedOwners(Entry entry, Collection<Step> unreached) {
    List<Step> steps = new ArrayList<>();
    for (Step made : unreached) {
      if (owners.hasRunningPool(made.poolKey)) {
        throw refusal(entry, "The agent has not yet seen the pool that its owner has made anew.");
      }
      Settings from = owners.settings(made.poolKey);
      if (from != null) {
        steps.add(layers.remove(entry, made, from));
      }
    }
    return steps;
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

  private static void add(Draft draft, LivePool pool, Step step) {
    draft.add(pool, step);
    draft.warnings.addAll(LayerWarnings.ofDeferred(step));
    String waits = PoolEditor.waitingShrink(pool, step.before, step.after);
    if (waits != null) {
      draft.warnings.add(waits);
    }
  }

  private static ChangeRefused refusal(Entry entry, String sentence) {
    return new ChangeRefused(IMPOSSIBLE, "Change " + entry.id + " cannot be undone. " + sentence);
  }
}
