package io.poolscope.model;

import org.jspecify.annotations.Nullable;

/** What the configuration says about one pool's settings. */
public final class ConfiguredSettings {
  public static final ConfiguredSettings NONE = new ConfiguredSettings(Settings.NONE, false, null);

  /** A null setting is the pool's own. */
  public final Settings settings;

  public final boolean force;

  /** With it, the settings have no core and no max. */
  public final @Nullable TuningGoal tune;

  public ConfiguredSettings(Settings settings, boolean force, @Nullable TuningGoal tune) {
    this.tune = tune;
    this.settings = settings;
    this.force = force;
  }
}
