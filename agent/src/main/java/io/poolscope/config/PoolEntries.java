package io.poolscope.config;

import io.poolscope.model.ConfiguredSettings;
import io.poolscope.model.Glob;
import io.poolscope.model.Setting;
import io.poolscope.model.Settings;
import io.poolscope.model.TuningGoal;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The settings that the document gives a pool. For each key, the last matching entry wins. */
final class PoolEntries implements Function<String, ConfiguredSettings> {
  private static final class Entry {
    final Glob match;
    final Settings settings;
    final @Nullable Boolean force;

    final @Nullable TuningGoal tune;

    Entry(Glob match, Settings settings, @Nullable Boolean force, @Nullable TuningGoal tune) {
      this.tune = tune;
      this.match = match;
      this.settings = settings;
      this.force = force;
    }
  }

  private final List<Entry> entries = new ArrayList<>();

  List<Glob> patterns() {
    return entries.stream().map(entry -> entry.match).collect(Collectors.toList());
  }

  void add(Glob match, Settings settings, @Nullable Boolean force, @Nullable TuningGoal tune) {
    entries.add(new Entry(match, settings, force, tune));
  }

  boolean tunesAny() {
    return entries.stream().anyMatch(entry -> entry.tune != null);
  }

  @Override
  public ConfiguredSettings apply(String pool) {
    Settings settings = Settings.NONE;
    boolean force = false;
    TuningGoal tune = null;
    for (Entry entry : entries) {
      if (entry.match.matches(pool)) {
        settings = Setting.overlay(settings, entry.settings);
        force = entry.force == null ? force : entry.force;
        if (entry.tune != null) {
          tune = entry.tune;
          settings = Setting.MAX.with(Setting.CORE.with(settings, null), null);
        } else if (entry.settings.core != null || entry.settings.max != null) {
          tune = null;
        }
      }
    }
    return new ConfiguredSettings(settings, force, tune == null ? null : tune.forced(force));
  }
}
