package io.poolscope.output.jmx;

import io.poolscope.model.Settings;
import org.jspecify.annotations.Nullable;

/**
 * A pool's settings, which a client gets as CompositeData. Every name here is public, and fixed.
 */
public final class SettingsData {
  private final Settings settings;

  SettingsData(Settings settings) {
    this.settings = settings;
  }

  public @Nullable Integer getCore() {
    return settings.core;
  }

  public @Nullable Integer getMax() {
    return settings.max;
  }

  public @Nullable Integer getQueueCapacity() {
    return settings.queueCapacity;
  }

  public @Nullable Long getKeepAliveMillis() {
    return settings.keepAliveMillis;
  }

  public @Nullable Boolean getAllowCoreTimeout() {
    return settings.allowCoreTimeout;
  }

  public @Nullable String getRejection() {
    return settings.rejection;
  }
}
