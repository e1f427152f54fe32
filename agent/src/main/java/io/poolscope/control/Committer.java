package io.poolscope.control;

import static io.poolscope.model.ChangeRefused.Why.IMPOSSIBLE;
import static io.poolscope.model.ChangeRefused.Why.UNAVAILABLE;
import static java.util.Objects.requireNonNull;

import io.poolscope.model.Author;
import io.poolscope.model.Change;
import io.poolscope.model.ChangeRefused;
import io.poolscope.model.ChangeSource;
import io.poolscope.model.Setting;
import io.poolscope.model.Settings;
import io.poolscope.pool.LivePool;
import io.poolscope.pool.set.Owners;
import io.poolscope.pool.set.PoolEditor;
import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * Makes a draft real: writes it down, applies it, reads it back, and rolls it back if it did not
 * take. Every call comes from a job that has the turn of the draft's pools.
 */
final class Committer {
  /** The settings that the log accounts for, by pool id. Any others are the application's doing. */
  final Map<Long, Settings> known = new ConcurrentHashMap<>();

  final Owners owners = new Owners();
  final Layers layers;

  private final PoolEditor editor;
  private final AuditFile audit;
  private final ChangeLog log;
  private final Announcer announcer;
  private final AtomicLong ids = new AtomicLong();

  Committer(PoolEditor editor, AuditFile audit, ChangeLog log, Announcer announcer) {
    this.editor = editor;
    this.audit = audit;
    this.log = log;
    layers = new Layers(log);
    this.announcer = announcer;
  }

  /** The pool's settings, once the log has what the application did to them. */
  Settings current(LivePool pool) {
    Settings now = PoolEditor.settings(pool);
    Settings logged = known.put(pool.id(), now);
    Settings before = logged == null ? pool.firstSettings() : logged;
    Set<Setting> drifted = drifted(pool, before, now);
    if (!drifted.isEmpty()) {
      Draft draft = new Draft(pool.name(), Author.of(ChangeSource.APPLICATION, null), now);
      draft.add(pool, layers.observed(owners.key(pool), before, now, drifted));
      settle(draft, recordDone(draft));
    }
    return now;
  }

  static Set<Setting> drifted(LivePool pool, Settings before, Settings now) {
    Set<Setting> differing = Setting.differing(before, now);
    if (differing.contains(Setting.QUEUE_CAPACITY) && !PoolEditor.hasExactCapacity(pool)) {
      differing.remove(Setting.QUEUE_CAPACITY);
    }
    return differing;
  }

  /** The audit file comes first, so that no crash leaves a change without its line. */
  Change commit(Draft draft, Jobs.Job job) {
    prepare(draft);
    if (job.isAbandoned()) {
      throw Rules.refusal(UNAVAILABLE, draft.pool, "The caller has given up.");
    }
    Change change = draft.toChange(ids.incrementAndGet());
    try {
      audit.append(change);
    } catch (IOException failure) {
      throw Rules.refusal(UNAVAILABLE, draft.pool, String.valueOf(failure.getMessage()));
    }
    String failure = apply(draft);
    if (failure == null && !job.keep()) {
      failure = "It took so long that the caller had given up.";
    }
    if (failure == null) {
      tellOwners(draft);
    }
    Entry entry = enter(change, draft);
    if (failure == null) {
      settle(draft, entry);
      return change;
    }
    Draft rollback =
        new Draft(draft.pool, Author.of(ChangeSource.ROLLBACK, failure), change.before);
    rollback.undoes = entry;
    boolean whole = rollBack(draft, rollback);
    recordDone(rollback);
    throw failed(draft, failure, whole);
  }

  /** An undo applies whether or not the audit file takes it. */
  Change commitUndo(Draft draft) {
    prepare(draft);
    String failure = apply(draft);
    if (failure != null) {
      throw failed(
          draft, failure, rollBack(draft, new Draft(draft.pool, draft.author, Settings.NONE)));
    }
    tellOwners(draft);
    Entry entry = recordDone(draft);
    settle(draft, entry);
    return entry.change;
  }

  private void tellOwners(Draft draft) {
    draft.steps.forEach((pool, step) -> owners.tell(pool, step.before, step.after));
  }

  /** For a change that stands: a failed one leaves the earlier changes as they were. */
  private void settle(Draft draft, Entry entry) {
    draft.planned.forEach(layers::keepDeferred);
    if (entry.cancelsOut) {
      layers.removed(requireNonNull(draft.undoes));
    } else {
      layers.added(entry);
    }
  }

  private void prepare(Draft draft) {
    try {
      for (Map.Entry<LivePool, Step> step : draft.steps.entrySet()) {
        editor.prepare(step.getKey(), step.getValue().before, step.getValue().after);
      }
    } catch (InterruptedException | TimeoutException busy) {
      throw Rules.refusal(UNAVAILABLE, draft.pool, "Try again: " + busy.getMessage() + ".");
    } catch (IllegalStateException unsafe) {
      throw Rules.refusal(IMPOSSIBLE, draft.pool, unsafe.getMessage() + ".");
    }
  }

  /** Returns a sentence on what went wrong, or null. */
  private @Nullable String apply(Draft draft) {
    for (Map.Entry<LivePool, Step> step : draft.steps.entrySet()) {
      String failure = move(step.getKey(), step.getValue(), step.getValue().after);
      if (failure != null) {
        return failure;
      }
    }
    return null;
  }

  /** Returns whether every pool is as it was. */
  private boolean rollBack(Draft failed, Draft record) {
    List<LivePool> pools = new ArrayList<>(failed.steps.keySet());
    Collections.reverse(pools);
    boolean whole = true;
    for (LivePool pool : pools) {
      Step step = failed.steps.get(pool);
      if (step != null) {
        String unused = move(pool, step, step.before);
        Settings now = PoolEditor.settings(pool);
        whole &= Collections.disjoint(Setting.differing(now, step.before), step.touched);
        record.add(pool, new Step(step.poolKey, step.after, now));
      }
    }
    return whole;
  }

  /** Gives the step's settings the values that they have in the goal. */
  private @Nullable String move(LivePool pool, Step step, Settings goal) {
    try {
      Settings from = PoolEditor.settings(pool);
      editor.apply(pool, from, Setting.copy(step.touched, goal, from));
      Set<Setting> missed = Setting.differing(PoolEditor.settings(pool), goal);
      missed.retainAll(step.touched);
      return missed.isEmpty()
          ? null
          : "It did not keep the new " + missed.iterator().next().key + ": its own code decides.";
    } catch (TimeoutException locked) {
      return "Try again: " + locked.getMessage() + ".";
    } catch (Exception | Error thrown) {
      // The class alone: a message can hold the application's data, and the log needs no token.
      Throwable cause = thrown instanceof InvocationTargetException ? thrown.getCause() : null;
      return "Setting it threw " + (cause == null ? thrown : cause).getClass().getName() + ".";
    } finally {
      Settings now = PoolEditor.settings(pool);
      known.put(pool.id(), Setting.copy(step.touched, now, step.before));
    }
  }

  private static ChangeRefused failed(Draft draft, String failure, boolean rolledBack) {
    return rolledBack
        ? Rules.refusal(IMPOSSIBLE, draft.pool, failure)
        : new ChangeRefused(
            IMPOSSIBLE,
            draft.pool + " is partly changed, and refused the way back: see stats. " + failure);
  }

  /** For what has happened already. */
  private Entry recordDone(Draft draft) {
    Change change = draft.toChange(ids.incrementAndGet());
    Entry entry = enter(change, draft);
    try {
      audit.append(change);
    } catch (IOException ignored) {
      // The audit file shows it in "degraded".
    }
    return entry;
  }

  private Entry enter(Change change, Draft draft) {
    Entry undone = draft.undoes;
    Entry entry = new Entry(change, draft.steps.values(), undone != null && !undone.cancelsOut);
    if (undone != null) {
      undone.change = undone.change.undoneBy(entry.id);
    }
    log.add(entry);
    announcer.announce(change);
    return entry;
  }
}
