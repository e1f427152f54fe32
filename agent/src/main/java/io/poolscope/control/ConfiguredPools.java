package io.poolscope.control;

import static java.util.stream.Collectors.toList;

import io.poolscope.control.editor.PoolEditor;
import io.poolscope.model.Author;
import io.poolscope.model.ChangeRefused;
import io.poolscope.model.ChangeSource;
import io.poolscope.model.ConfiguredSettings;
import io.poolscope.model.RunState;
import io.poolscope.model.Setting;
import io.poolscope.model.Settings;
import io.poolscope.pool.LivePool;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;

/** Brings each pool object in line with the configuration, once for each edit. */
final class ConfiguredPools {
  private static final long RETRY_NANOS = TimeUnit.SECONDS.toNanos(3);
  private static final int MAX_SENTENCES = 20;

  private final ChangeLog log;
  private final ChangeCommitter committer;
  private final boolean allowed;
  private final Map<Long, State> states = new ConcurrentHashMap<>();

  ConfiguredPools(ChangeLog log, ChangeCommitter committer, boolean allowed) {
    this.log = log;
    this.committer = committer;
    this.allowed = allowed;
  }

  /** Written by whoever has the pool's turn. */
  private static final class State {
    /** The newest of the pools that share a key. */
    volatile long poolId;

    /** What the configuration has set, and what the pool had before that. */
    volatile Settings applied = Settings.NONE;

    volatile Settings own = Settings.NONE;

    /** What it was last asked for, whether or not it took that. */
    volatile ConfiguredSettings tried = ConfiguredSettings.NONE;

    volatile @Nullable ChangeRefused refusal;
    volatile long triedNanos;
  }

  boolean isDue(LivePool pool, ConfiguredSettings wanted) {
    State state = states.get(committer.owners.key(pool));
    if (state == null) {
      return !wanted.settings.equals(Settings.NONE);
    }
    ChangeRefused refusal = state.refusal;
    return pool.id() > state.poolId
        || !state.tried.settings.equals(wanted.settings)
        || state.tried.force != wanted.force
        || (refusal != null
            && refusal.why == ChangeRefused.Why.UNAVAILABLE
            && System.nanoTime() - state.triedNanos > RETRY_NANOS);
  }

  void forget(LongPredicate poolKeys) {
    states.keySet().removeIf(poolKeys::test);
  }

  List<String> degraded() {
    return states.values().stream()
        .map(state -> state.refusal)
        .filter(Objects::nonNull)
        .map(refusal -> "The configuration was not applied: " + refusal.getMessage())
        .distinct()
        .limit(MAX_SENTENCES)
        .collect(toList());
  }

  /** For pools of one row, in one change. */
  void apply(List<LivePool> pools, ConfiguredSettings wanted, PoolJobs.Job job) {
    ChangeRefused refusal = null;
    try {
      change(pools, wanted, job);
    } catch (ChangeRefused refused) {
      refusal = refused;
    }
    for (LivePool pool : pools) {
      State state = stateOf(pool);
      state.triedNanos = System.nanoTime();
      state.refusal = refusal;
      state.poolId = Math.max(state.poolId, pool.id());
      state.tried = wanted;
    }
  }

  private void change(List<LivePool> pools, ConfiguredSettings wanted, PoolJobs.Job job) {
    String name = pools.get(0).name();
    if (!allowed && !wanted.settings.equals(Settings.NONE)) {
      throw ChangeChecks.refusal(ChangeRefused.Why.CONTROL_OFF, name, ChangePipeline.OFF);
    }
    ChangeDraft draft = new ChangeDraft(name, Author.of(ChangeSource.CONFIG, null), Settings.NONE);
    Map<LivePool, Settings> before = new HashMap<>();
    for (LivePool pool : pools) {
      if (pool.read().state == RunState.RUNNING) {
        Settings from = committer.current(pool);
        followOwner(pool, from);
        before.put(pool, beneathTemporary(pool, from));
        plan(draft, pool, from, wanted);
      }
    }
    if (!draft.steps.isEmpty()) {
      committer.commit(draft, job);
    }
    draft.planned.forEach(committer.inForce::keepDeferred);
    before.forEach((pool, from) -> remember(pool, from, wanted.settings));
  }

  private void plan(ChangeDraft draft, LivePool pool, Settings from, ConfiguredSettings wanted) {
    State state = stateOf(pool);
    Set<Setting> edited = Setting.differing(state.applied, wanted.settings);
    Set<Setting> withdrawn = EnumSet.copyOf(edited);
    edited.retainAll(Setting.givenIn(wanted.settings));
    withdrawn.removeAll(edited);
    long key = committer.owners.key(pool);
    withdrawn.removeAll(Setting.differing(state.applied, committer.inForce.wanted(key, from)));
    Settings edits = Setting.copy(edited, wanted.settings, Settings.NONE);
    Settings withEdits = Setting.overlay(from, edits);
    Settings own = Setting.copy(withdrawn, state.own, Settings.NONE);
    PoolChange step = committer.inForce.add(key, from, edits, own);
    ChangeChecks.requireInRange(pool, from, withEdits);
    ChangeChecks.requirePossible(pool, from, Setting.copy(withdrawn, step.after, withEdits));
    ChangeChecks.requireForce(pool, PoolEditor.risks(pool, from, withEdits), wanted.force);
    draft.add(pool, step);
    draft.warnings.addAll(PoolEditor.warnings(pool, from, step.after));
    draft.warnings.addAll(OverlapWarnings.ofDeferred(step));
  }

  /** What an owner has not handed on to its next pool is applied to that pool again. */
  private void followOwner(LivePool pool, Settings now) {
    State state = stateOf(pool);
    if (pool.id() > state.poolId) {
      Set<Setting> lost = committer.owners.notHandedOn(pool, now);
      state.applied = Setting.copy(lost, Settings.NONE, state.applied);
    }
  }

  private Settings beneathTemporary(LivePool pool, Settings now) {
    long key = committer.owners.key(pool);
    Settings beneath = committer.inForce.wanted(key, now);
    for (Setting setting : Setting.values()) {
      PoolChange temporary = log.temporary(key, setting);
      if (temporary != null) {
        beneath = setting.with(beneath, setting.of(temporary.restore));
      }
    }
    return beneath;
  }

  private void remember(LivePool pool, Settings before, Settings wanted) {
    State state = stateOf(pool);
    for (Setting setting : Setting.differing(state.applied, wanted)) {
      Object applied = setting.of(state.applied);
      PoolChange temporary = log.temporary(committer.owners.key(pool), setting);
      Object beneath = setting.of(before);
      if (applied == null) {
        state.own = setting.with(state.own, beneath);
      } else if (setting.of(wanted) == null && temporary != null && applied.equals(beneath)) {
        // When that change runs out, it must not bring the withdrawn value back.
        temporary.restore = setting.with(temporary.restore, setting.of(state.own));
      }
    }
    state.applied = wanted;
  }

  private State stateOf(LivePool pool) {
    return states.computeIfAbsent(committer.owners.key(pool), key -> new State());
  }
}
