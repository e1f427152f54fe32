package io.poolscope.control;

import static io.poolscope.model.Setting.CORE;
import static io.poolscope.model.Setting.CORE_TIMEOUT;
import static io.poolscope.model.Setting.KEEP_ALIVE;
import static io.poolscope.model.Setting.MAX;
import static java.util.Objects.requireNonNull;

import io.poolscope.model.Setting;
import io.poolscope.model.Settings;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * The manual's rules, and nothing of how the agent keeps them: a pool has its own settings, with
 * the changes in force on top of them, oldest first.
 */
final class ExpectedPool {
  private static final Map<Setting, Setting> LIMITED_BY =
      Map.of(CORE, MAX, MAX, CORE, KEEP_ALIVE, CORE_TIMEOUT, CORE_TIMEOUT, KEEP_ALIVE);

  private record InForce(long id, Set<Setting> sets, Settings values, boolean temporary) {}

  private final Settings own;
  private final List<InForce> changes = new ArrayList<>();

  ExpectedPool(Settings own) {
    this.own = own;
  }

  static boolean isValid(Settings settings) {
    return !coreAboveMax(settings) && !timesOutAtOnce(settings);
  }

  Settings settings() {
    return settings(changes);
  }

  List<Long> inForce() {
    return changes.stream().map(InForce::id).toList();
  }

  List<Long> temporary() {
    return changes.stream().filter(InForce::temporary).map(InForce::id).toList();
  }

  /** A value that the pool already has for good is no part of a change. */
  Set<Setting> setBy(Settings request) {
    Set<Setting> sets = Setting.givenIn(request);
    sets.removeIf(
        setting -> {
          int newest = newest(changes, setting);
          return same(setting, request, settings())
              && same(setting, request, overlaid(changes))
              && (newest < 0 || !changes.get(newest).temporary);
        });
    return sets;
  }

  /** The latest request for a value says how long it lasts. */
  void change(long id, Settings request, boolean temporary) {
    InForce change =
        new InForce(id, setBy(request), Setting.overlay(settings(), request), temporary);
    for (InForce earlier : changes) {
      if (earlier.temporary) {
        earlier.sets.removeIf(s -> change.sets.contains(s) && same(s, earlier.values, request));
      }
    }
    changes.removeIf(earlier -> earlier.sets.isEmpty());
    changes.add(change);
  }

  void end(long id) {
    changes.removeIf(change -> change.id == id);
  }

  /** Not if a later change has set the same, or keeps it from going back. */
  boolean canRevert(long id) {
    int index = inForce().indexOf(id);
    List<InForce> rest = changes.stream().filter(change -> change.id != id).toList();
    for (Setting setting : changes.get(index).sets) {
      boolean limited =
          !same(setting, settings(rest), overlaid(rest))
              && newest(changes, requireNonNull(LIMITED_BY.get(setting))) > index;
      if (limited || newest(changes, setting) > index) {
        return false;
      }
    }
    return true;
  }

  /** Of two values that exclude each other, the older gives way. */
  private Settings settings(List<InForce> of) {
    Settings settings = overlaid(of);
    if (coreAboveMax(settings)) {
      settings =
          newest(of, CORE) > newest(of, MAX)
              ? MAX.with(settings, settings.core)
              : CORE.with(settings, settings.max);
    }
    if (timesOutAtOnce(settings)) {
      int timeout = newest(of, CORE_TIMEOUT);
      settings =
          timeout > newest(of, KEEP_ALIVE)
              ? KEEP_ALIVE.with(settings, of.get(timeout).values.keepAliveMillis)
              : CORE_TIMEOUT.with(settings, false);
    }
    return settings;
  }

  private Settings overlaid(List<InForce> of) {
    Settings settings = own;
    for (InForce change : of) {
      settings = Setting.copy(change.sets, change.values, settings);
    }
    return settings;
  }

  private static int newest(List<InForce> of, Setting setting) {
    return of.stream().map(change -> change.sets.contains(setting)).toList().lastIndexOf(true);
  }

  private static boolean same(Setting setting, Settings one, Settings other) {
    return Objects.equals(setting.of(one), setting.of(other));
  }

  private static boolean coreAboveMax(Settings settings) {
    return requireNonNull(settings.core) > requireNonNull(settings.max);
  }

  private static boolean timesOutAtOnce(Settings settings) {
    return requireNonNull(settings.allowCoreTimeout)
        && requireNonNull(settings.keepAliveMillis) == 0;
  }
}
