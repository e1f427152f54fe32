package io.poolscope.control;

import static io.poolscope.model.ChangeRefused.Why.IMPOSSIBLE;
import static io.poolscope.model.ChangeRefused.Why.INVALID;
import static io.poolscope.model.ChangeRefused.Why.NEEDS_FORCE;

import io.poolscope.control.editor.PoolEditor;
import io.poolscope.control.editor.SettingLimits;
import io.poolscope.model.ChangeRefused;
import io.poolscope.model.Setting;
import io.poolscope.model.Settings;
import io.poolscope.pool.LivePool;
import java.util.Collection;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What a change has to pass, whoever asks for it. */
final class ChangeChecks {
  private ChangeChecks() {}

  /** Only new values are judged: what a pool already has is the application's business. */
  static void requireInRange(LivePool pool, Settings from, Settings to) {
    for (Setting setting : Setting.differing(from, to)) {
      refuseIf(SettingLimits.outOfRange(setting, setting.of(to)), INVALID, pool);
    }
  }

  static void requirePossible(LivePool pool, Settings from, Settings to) {
    refuseIf(PoolEditor.refusal(pool, from, to), IMPOSSIBLE, pool);
    refuseIf(from.equals(to) ? null : SettingLimits.contradiction(to), INVALID, pool);
  }

  static void requireExpected(LivePool pool, Settings now, Settings expected) {
    for (Setting setting : ChangeCommitter.drifted(pool, Setting.overlay(now, expected), now)) {
      // While a shrink waits, the caller may have seen the capacity in force.
      if (!Objects.equals(setting.of(expected), setting.of(pool.read().settings))) {
        throw refusal(
            ChangeRefused.Why.STALE,
            pool.name(),
            "Its "
                + setting.key
                + " is "
                + setting.of(now)
                + " now, and not the "
                + setting.of(expected)
                + " that this change was planned on.");
      }
    }
  }

  static void requireForce(LivePool pool, Collection<String> risks, boolean force) {
    if (!force && !risks.isEmpty()) {
      refuseIf(String.join(" ", risks) + " Use force to go ahead.", NEEDS_FORCE, pool);
    }
  }

  static ChangeRefused refusal(ChangeRefused.Why why, String pool, String sentence) {
    return new ChangeRefused(why, pool + " is unchanged. " + sentence);
  }

  private static void refuseIf(@Nullable String sentence, ChangeRefused.Why why, LivePool pool) {
    if (sentence != null) {
      throw refusal(why, pool.name(), sentence);
    }
  }
}
