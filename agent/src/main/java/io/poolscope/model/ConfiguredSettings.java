package io.poolscope.model;

/** What the configuration says about one pool's settings. */
public final class ConfiguredSettings {
  public static final ConfiguredSettings NONE = new ConfiguredSettings(Settings.NONE, false);

  /** A null setting is the pool's own. */
  public final Settings settings;

  public final boolean force;

  public ConfiguredSettings(Settings settings, boolean force) {
    this.settings = settings;
    this.force = force;
  }
}
