package io.poolscope.control;

import io.poolscope.model.Setting;
import io.poolscope.model.Settings;
import java.util.EnumSet;
import java.util.Set;

/** What a change does to one pool. Its mutable fields belong to whoever has the pool's turn. */
final class PoolChange {
  /** Stands for the pool, and for those that its owner makes after it. */
  final long poolKey;

  final Settings before;
  final Settings after;

  /** The settings that move. */
  final Set<Setting> touched;

  /** The values that cannot apply after this step, as another setting excludes them. */
  final Settings deferred;

  /** The settings that it decides, whether or not they move. The set is replaced, never changed. */
  volatile Set<Setting> decides;

  /** What an undo goes back to: the settings before, less the changes under it that have ended. */
  volatile Settings restore;

  PoolChange(long poolKey, Settings before, Settings after) {
    this(poolKey, before, after, Settings.NONE);
  }

  PoolChange(long poolKey, Settings before, Settings after, Settings deferred) {
    this.poolKey = poolKey;
    this.before = before;
    this.after = after;
    this.deferred = deferred;
    touched = Setting.differing(before, after);
    decides = touched;
    restore = before;
  }

  boolean isEmpty() {
    return touched.isEmpty() && decides.isEmpty();
  }

  void giveUp(Setting setting) {
    Set<Setting> rest = EnumSet.noneOf(Setting.class);
    rest.addAll(decides);
    rest.remove(setting);
    decides = rest;
  }
}
