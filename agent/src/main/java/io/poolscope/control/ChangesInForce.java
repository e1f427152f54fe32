package io.poolscope.control;

import io.poolscope.model.Setting;
import io.poolscope.model.Settings;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * Works out a pool's settings from the changes in force: the newest that decides a setting gives it
 * its value. Of two values that exclude each other, the older is deferred until the other allows
 * it. Every call comes from a job that has the pool's turn.
 */
final class ChangesInForce {
  /** By pool key. */
  final Map<Long, Settings> deferred = new ConcurrentHashMap<>();

  private final ChangeLog log;

  ChangesInForce(ChangeLog log) {
    this.log = log;
  }

  /** What the pool would have if no value were deferred. */
  Settings wanted(long key, Settings now) {
    return Setting.overlay(now, deferred.getOrDefault(key, Settings.NONE));
  }

  /**
   * The step of a new change. A value that the pool already has for good is no part of it.
   *
   * @param request must fit with the settings that the pool has
   * @param ifPossible values that give way to all others
   */
  PoolChange add(long key, Settings from, Settings request, Settings ifPossible) {
    Settings wanted = wanted(key, from);
    Set<Setting> asked = Setting.givenIn(request);
    asked.removeIf(
        each -> same(each, request, from) && same(each, request, wanted) && !endsInTime(key, each));
    Set<Setting> yielding = Setting.givenIn(ifPossible);
    Set<Setting> decides = EnumSet.copyOf(asked);
    decides.addAll(yielding);
    Settings goal = Setting.overlay(Setting.overlay(wanted, ifPossible), request);
    ToLongFunction<Setting> rank =
        each ->
            asked.contains(each)
                ? Long.MAX_VALUE
                : yielding.contains(each) ? -1 : id(key, each, null);
    PoolChange step = fit(key, from, goal, decides, rank, from);
    decides.removeIf(
        each ->
            yielding.contains(each) && (!same(each, goal, step.after) || same(each, goal, from)));
    step.decides = decides;
    step.restore = wanted;
    return step;
  }

  /** The step that takes a change out. Settings that have changed again since stay. */
  PoolChange remove(ChangeLogEntry entry, PoolChange made, Settings from) {
    long key = made.poolKey;
    Settings goal = Setting.copy(onTop(entry, made, from), made.restore, wanted(key, from));
    ChangeLogEntry timeout = log.newest(key, Setting.CORE_TIMEOUT, entry);
    Settings fallback = timeout == null ? from : timeout.step(key).after;
    return fit(key, from, goal, made.decides, each -> id(key, each, entry), fallback);
  }

  /** The settings of this change that nothing has changed since. */
  Set<Setting> onTop(ChangeLogEntry entry, PoolChange made, Settings now) {
    Set<Setting> onTop = EnumSet.noneOf(Setting.class);
    for (Setting setting : made.decides) {
      if (log.over(entry, made.poolKey, setting) == null
          && (same(setting, made.after, now)
              || same(setting, made.after, wanted(made.poolKey, now)))) {
        onTop.add(setting);
      }
    }
    return onTop;
  }

  /** The step of a change that the application has made. */
  PoolChange observed(long key, Settings before, Settings now, Set<Setting> changed) {
    Settings waiting = deferred.getOrDefault(key, Settings.NONE);
    PoolChange step =
        new PoolChange(key, before, now, Setting.copy(changed, Settings.NONE, waiting));
    step.decides = changed;
    step.restore = wanted(key, before);
    return step;
  }

  private static PoolChange fit(
      long key,
      Settings from,
      Settings goal,
      Set<Setting> concerned,
      ToLongFunction<Setting> rank,
      Settings fallback) {
    Settings to = goal;
    for (ExclusiveSettings pair : ExclusiveSettings.values()) {
      if (!concerned.contains(pair.first) && !concerned.contains(pair.second)) {
        to = Setting.copy(EnumSet.of(pair.first, pair.second), from, to);
      } else if (pair.clashes(to)) {
        long lead = Long.compare(rank.applyAsLong(pair.first), rank.applyAsLong(pair.second));
        // If the log has neither, the value that the pool has now stays.
        boolean firstStays = lead > 0 || (lead == 0 && same(pair.first, goal, from));
        to = pair.giveWay(firstStays ? pair.second : pair.first, to, fallback);
      }
    }
    return new PoolChange(
        key, from, to, Setting.copy(Setting.differing(goal, to), goal, Settings.NONE));
  }

  /** Once the step has been taken, or has turned out to move nothing. */
  void keepDeferred(PoolChange step) {
    if (step.deferred.equals(Settings.NONE)) {
      deferred.remove(step.poolKey);
    } else {
      deferred.put(step.poolKey, step.deferred);
    }
  }

  /** The temporary changes that have given this setting the value that the step gives it. */
  List<ChangeLogEntry> replacedBy(PoolChange step, Setting setting) {
    List<ChangeLogEntry> replaced = new ArrayList<>();
    for (ChangeLogEntry entry : log.pending()) {
      PoolChange earlier = entry.stepByPoolKey.get(step.poolKey);
      if (earlier != null
          && !earlier.equals(step)
          && earlier.decides.contains(setting)
          && same(setting, earlier.after, step.after)) {
        replaced.add(entry);
      }
    }
    return replaced;
  }

  /** The latest request for a value says how long it lasts, so earlier ones no longer do. */
  void added(ChangeLogEntry entry) {
    for (PoolChange step : entry.stepByPoolKey.values()) {
      for (Setting setting : step.decides) {
        for (ChangeLogEntry earlier : endedBy(entry, step, setting)) {
          passOn(earlier, earlier.step(step.poolKey), setting);
          earlier.step(step.poolKey).giveUp(setting);
          if (earlier.stepByPoolKey.values().stream().allMatch(each -> each.decides.isEmpty())) {
            earlier.change = earlier.change.undoneBy(entry.id);
          }
        }
      }
    }
  }

  /** A step of a tuning also takes the place of the last, so that one undo restores the pool. */
  private Set<ChangeLogEntry> endedBy(ChangeLogEntry entry, PoolChange step, Setting setting) {
    Set<ChangeLogEntry> ended = new LinkedHashSet<>(replacedBy(step, setting));
    for (ChangeLogEntry earlier : log.pending()) {
      if (entry.isTuningStep()
          && earlier.isTuningStep()
          && earlier.id < entry.id
          && earlier.decides(step.poolKey, setting)) {
        ended.add(earlier);
      }
    }
    return ended;
  }

  void removed(ChangeLogEntry entry) {
    for (PoolChange step : entry.stepByPoolKey.values()) {
      step.decides.forEach(setting -> passOn(entry, step, setting));
    }
  }

  /** A later change of a setting must not bring this one back when it is undone. */
  private void passOn(ChangeLogEntry entry, PoolChange step, Setting setting) {
    ChangeLogEntry later = log.over(entry, step.poolKey, setting);
    PoolChange next = later == null ? null : later.step(step.poolKey);
    // Any other value is that of a change between the two, which has left the log.
    if (next != null && same(setting, next.restore, step.after)) {
      next.restore = setting.with(next.restore, setting.of(step.restore));
    }
  }

  boolean endsInTime(long key, Setting setting) {
    ChangeLogEntry newest = log.newest(key, setting, null);
    return newest != null && newest.isPending();
  }

  /** Of the change that decides the setting, or 0. */
  long id(long key, Setting setting, @Nullable ChangeLogEntry except) {
    ChangeLogEntry newest = log.newest(key, setting, except);
    return newest == null ? 0 : newest.id;
  }

  /** What the setting goes back to once the temporary changes on top have ended. */
  @Nullable Object lasting(long key, Setting setting, Settings now) {
    Object value = setting.of(wanted(key, now));
    for (ChangeLogEntry entry : log.deciding(key, setting)) {
      if (!entry.isPending()) {
        break;
      }
      value = setting.of(entry.step(key).restore);
    }
    return value;
  }

  private static boolean same(Setting setting, Settings one, Settings other) {
    return Objects.equals(setting.of(one), setting.of(other));
  }
}
