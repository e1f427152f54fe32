package io.poolscope.output.json;

import io.poolscope.model.Settings;
import org.jspecify.annotations.Nullable;

/** A pool's settings. */
public final class SettingsJson extends Document {
  public @Nullable Integer core;
  public @Nullable Integer max;
  public @Nullable Integer queueCapacity;
  public @Nullable Long keepAliveMillis;
  public @Nullable Boolean allowCoreTimeout;
  public @Nullable String rejection;

  SettingsJson() {}

  public SettingsJson(Settings settings) {
    core = settings.core;
    max = settings.max;
    queueCapacity = settings.queueCapacity;
    keepAliveMillis = settings.keepAliveMillis;
    allowCoreTimeout = settings.allowCoreTimeout;
    rejection = settings.rejection;
  }
}
