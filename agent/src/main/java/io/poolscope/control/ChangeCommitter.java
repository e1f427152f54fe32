package io.poolscope.control;

import static io.poolscope.model.ChangeRefused.Why.IMPOSSIBLE;
import static io.poolscope.model.ChangeRefused.Why.UNAVAILABLE;
import static java.util.Objects.requireNonNull;

import io.poolscope.control.editor.PoolEditor;
import io.poolscope.control.editor.PoolOwners;
import io.poolscope.model.Author;
import io.poolscope.model.Change;
import io.poolscope.model.ChangeRefused;
import io.poolscope.model.ChangeSource;
import io.poolscope.model.Setting;
import io.poolscope.model.Settings;
import io.poolscope.pool.LivePool;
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
final class ChangeCommitter {
  /** The settings that the log accounts for, by pool id. Any others are the application's doing. */
  final Map<Long, Settings> known = new ConcurrentHashMap<>();

  final PoolOwners owners = new PoolOwners();
  final ChangesInForce inForce;

  private final PoolEditor editor;
  private final AuditFile audit;
  private final ChangeLog log;
  private final ChangeNotifier notifier;
  private final AtomicLong ids = new AtomicLong();

  ChangeCommitter(PoolEditor editor, AuditFile audit, ChangeLog log, ChangeNotifier notifier) {
    this.editor = editor;
    this.audit = audit;
    this.log = log;
    inForce = new ChangesInForce(log);
    this.notifier = notifier;
  }

  /** The pool's settings, once the log has what the application did to them. */
  Settings current(LivePool pool) {
    Settings now = PoolEditor.settings(pool);
    Settings logged = known.put(pool.id(), now);
    Settings before = logged == null ? pool.firstSettings() : logged;
    Set<Setting> drifted = drifted(pool, before, now);
    if (!drifted.isEmpty()) {
      ChangeDraft draft =
          new ChangeDraft(pool.name(), Author.of(ChangeSource.APPLICATION, null), now);
      draft.add(pool, inForce.observed(owners.key(pool), before, now, drifted));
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
  Change commit(ChangeDraft draft, PoolJobs.Job job) {
    prepare(draft);
    if (job.isAbandoned()) {
      throw ChangeChecks.refusal(UNAVAILABLE, draft.pool, "The caller has given up.");
    }
    Change change = draft.toChange(ids.incrementAndGet());
    try {
      audit.append(change);
    } catch (IOException failure) {
      throw ChangeChecks.refusal(UNAVAILABLE, draft.pool, String.valueOf(failure.getMessage()));
    }
    String failure = apply(draft);
    if (failure == null && !job.keep()) {
      failure = "It took so long that the caller had given up.";
    }
    if (failure == null) {
      tellOwners(draft);
    }
    ChangeLogEntry entry = enter(change, draft);
    if (failure == null) {
      settle(draft, entry);
      return change;
    }
    ChangeDraft rollback =
        new ChangeDraft(draft.pool, Author.of(ChangeSource.ROLLBACK, failure), change.before);
    rollback.undoes = entry;
    boolean whole = rollBack(draft, rollback);
    recordDone(rollback);
    throw failed(draft, failure, whole);
  }

  /** An undo applies whether or not the audit file takes it. */
  Change commitUndo(ChangeDraft draft) {
    prepare(draft);
    String failure = apply(draft);
    if (failure != null) {
      throw failed(
          draft,
          failure,
          rollBack(draft, new ChangeDraft(draft.pool, draft.author, Settings.NONE)));
    }
    tellOwners(draft);
    ChangeLogEntry entry = recordDone(draft);
    settle(draft, entry);
    return entry.change;
  }

  private void tellOwners(ChangeDraft draft) {
    draft.steps.forEach((pool, step) -> owners.tell(pool, step.before, step.after));
  }

  /** For a change that stands: a failed one leaves the earlier changes as they were. */
  private void settle(ChangeDraft draft, ChangeLogEntry entry) {
    draft.planned.forEach(inForce::keepDeferred);
    if (entry.cancelsOut) {
      inForce.removed(requireNonNull(draft.undoes));
    } else {
      inForce.added(entry);
    }
  }

  private void prepare(ChangeDraft draft) {
    try {
      for (Map.Entry<LivePool, PoolChange> step : draft.steps.entrySet()) {
        editor.prepare(step.getKey(), step.getValue().before, step.getValue().after);
      }
    } catch (InterruptedException | TimeoutException busy) {
      throw ChangeChecks.refusal(UNAVAILABLE, draft.pool, "Try again: " + busy.getMessage() + ".");
    } catch (IllegalStateException unsafe) {
      throw ChangeChecks.refusal(IMPOSSIBLE, draft.pool, unsafe.getMessage() + ".");
    }
  }

  /** Returns a sentence on what went wrong, or null. */
  private @Nullable String apply(ChangeDraft draft) {
    for (Map.Entry<LivePool, PoolChange> step : draft.steps.entrySet()) {
      String failure = move(step.getKey(), step.getValue(), step.getValue().after);
      if (failure != null) {
        return failure;
      }
    }
    return null;
  }

  /** Returns whether every pool is as it was. */
  private boolean rollBack(ChangeDraft failed, ChangeDraft record) {
    List<LivePool> pools = new ArrayList<>(failed.steps.keySet());
    Collections.reverse(pools);
    boolean whole = true;
    for (LivePool pool : pools) {
      PoolChange step = failed.steps.get(pool);
      if (step != null) {
        String unused = move(pool, step, step.before);
        Settings now = PoolEditor.settings(pool);
        whole &= Collections.disjoint(Setting.differing(now, step.before), step.touched);
        record.add(pool, new PoolChange(step.poolKey, step.after, now));
      }
    }
    return whole;
  }

  /** Gives the step's settings the values that they have in the goal. */
  private @Nullable String move(LivePool pool, PoolChange step, Settings goal) {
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

  private static ChangeRefused failed(ChangeDraft draft, String failure, boolean rolledBack) {
    return rolledBack
        ? ChangeChecks.refusal(IMPOSSIBLE, draft.pool, failure)
        : new ChangeRefused(
            IMPOSSIBLE,
            draft.pool + " is partly changed, and refused the way back: see stats. " + failure);
  }

  /** For what has happened already. */
  private ChangeLogEntry recordDone(ChangeDraft draft) {
    Change change = draft.toChange(ids.incrementAndGet());
    ChangeLogEntry entry = enter(change, draft);
    try {
      audit.append(change);
    } catch (IOException ignored) {
      // The audit file shows it in "degraded".
    }
    return entry;
  }

  private ChangeLogEntry enter(Change change, ChangeDraft draft) {
    ChangeLogEntry undone = draft.undoes;
    ChangeLogEntry entry =
        new ChangeLogEntry(change, draft.steps.values(), undone != null && !undone.cancelsOut);
    if (undone != null) {
      undone.change = undone.change.undoneBy(entry.id);
    }
    log.add(entry);
    notifier.announce(change);
    return entry;
  }
}
