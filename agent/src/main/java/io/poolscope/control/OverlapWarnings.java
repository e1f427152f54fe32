package io.poolscope.control;

import static java.util.Objects.requireNonNull;

import io.poolscope.model.Setting;
import io.poolscope.model.Settings;
import java.util.ArrayList;
import java.util.List;

/** Sentences on what a change does to other changes, and they to it. */
final class OverlapWarnings {
  private OverlapWarnings() {}

  /** Before the change is made. */
  static List<String> ofNew(ChangesInForce inForce, PoolChange step, boolean temporary) {
    List<String> warnings = new ArrayList<>();
    for (Setting setting : step.decides) {
      for (ChangeLogEntry earlier : inForce.replacedBy(step, setting)) {
        warnings.add(setting.key + " no longer ends with change " + earlier.id + ".");
      }
    }
    for (Setting setting : Setting.values()) {
      ExclusiveSettings pair = ExclusiveSettings.of(setting);
      boolean decided = step.decides.contains(setting);
      if (!decided && step.touched.contains(setting)) {
        warnings.add(setting.key + " goes back too: it was waiting for this change.");
      }
      if (pair == null
          || decided == step.decides.contains(pair.other(setting))
          || !(decided ? temporary : inForce.endsInTime(step.poolKey, setting))) {
        continue;
      }
      Settings ended =
          setting.with(step.after, inForce.lasting(step.poolKey, setting, step.before));
      if (pair.clashes(ended)) {
        Setting other = pair.other(setting);
        warnings.add(
            "Even when its time is up, "
                + setting.key
                + " stays at "
                + setting.of(pair.giveWay(setting, ended, step.after))
                + " while "
                + other.key
                + " is "
                + other.of(step.after)
                + ".");
      }
    }
    return warnings;
  }

  static List<String> ofDeferred(PoolChange step) {
    List<String> warnings = new ArrayList<>();
    for (Setting setting : Setting.givenIn(step.deferred)) {
      warnings.add(
          setting.key
              + " is "
              + setting.of(step.after)
              + " for now, and goes back to "
              + setting.of(step.deferred)
              + " once "
              + requireNonNull(ExclusiveSettings.of(setting)).other(setting).key
              + " allows.");
    }
    return warnings;
  }
}
