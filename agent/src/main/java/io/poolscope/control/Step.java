package io.poolscope.control;

import io.poolscope.model.Setting;
import io.poolscope.model.Settings;
import java.util.Set;

/** What a change does to one pool object, which it knows by id alone. */
final class Step {
  final long poolId;
  final Settings before;
  final Settings after;

  /** Those that differ, and those that the change takes over from a temporary one. */
  final Set<Setting> touched;

  /**
   * What an undo goes back to: the settings before, less the temporary changes under this one that
   * have run out. Written by whoever has the pool's turn.
   */
  volatile Settings restore;

  Step(long poolId, Settings before, Settings after) {
    this.poolId = poolId;
    this.before = before;
    this.after = after;
    touched = Setting.differing(before, after);
    restore = before;
  }
}
