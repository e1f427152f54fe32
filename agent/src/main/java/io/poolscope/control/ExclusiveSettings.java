package io.poolscope.control;

import io.poolscope.model.Setting;
import io.poolscope.model.Settings;
import org.jspecify.annotations.Nullable;

/** Two settings whose values can exclude each other. */
enum ExclusiveSettings {
  SIZES(Setting.CORE, Setting.MAX),
  TIMEOUT(Setting.CORE_TIMEOUT, Setting.KEEP_ALIVE);

  final Setting first;
  final Setting second;

  ExclusiveSettings(Setting first, Setting second) {
    this.first = first;
    this.second = second;
  }

  static @Nullable ExclusiveSettings of(Setting setting) {
    for (ExclusiveSettings pair : values()) {
      if (setting == pair.first || setting == pair.second) {
        return pair;
      }
    }
    return null;
  }

  Setting other(Setting setting) {
    return setting == first ? second : first;
  }

  boolean clashes(Settings settings) {
    return this == SIZES
        ? settings.core != null && settings.max != null && settings.core > settings.max
        : Boolean.TRUE.equals(settings.allowCoreTimeout)
            && Long.valueOf(0).equals(settings.keepAliveMillis);
  }

  /**
   * Ends a clash by moving this setting as little as it takes. There is no least keep-alive that
   * makes sense, so it is the one in the fallback.
   */
  Settings giveWay(Setting setting, Settings clashing, Settings fallback) {
    if (this == SIZES) {
      return setting.with(clashing, other(setting).of(clashing));
    }
    Settings kept = second.with(clashing, fallback.keepAliveMillis);
    return setting == second && !clashes(kept) ? kept : first.with(clashing, false);
  }
}
