package io.poolscope.control.editor;

import io.poolscope.model.Setting;
import io.poolscope.model.Settings;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** The values that make sense for any pool. */
public final class SettingLimits {
  /** Far below 2^29, which the JDK's pool takes for 0. */
  private static final int MAX_THREADS = 32_767;

  private static final int MAX_CAPACITY = 1_000_000_000;
  private static final long MAX_KEEP_ALIVE_MILLIS = TimeUnit.DAYS.toMillis(365);

  private SettingLimits() {}

  /** A sentence on what is wrong with this value, or null. */
  public static @Nullable String outOfRange(Setting setting, @Nullable Object value) {
    String expected = expected(setting, value);
    return expected == null ? null : setting.key + " takes " + expected + ", not " + value + ".";
  }

  private static @Nullable String expected(Setting setting, @Nullable Object value) {
    long n = value instanceof Number ? ((Number) value).longValue() : 0;
    switch (setting) {
      case CORE:
        return n >= 0 && n <= MAX_THREADS ? null : "0 to " + MAX_THREADS;
      case MAX:
        return (n >= 1 && n <= MAX_THREADS) || n == Integer.MAX_VALUE
            ? null
            : "1 to " + MAX_THREADS + ", or " + Integer.MAX_VALUE + " for no bound";
      case QUEUE_CAPACITY:
        return (n >= 1 && n <= MAX_CAPACITY) || n == Settings.UNBOUNDED
            ? null
            : "1 to " + MAX_CAPACITY + ", or -1 for no bound";
      case KEEP_ALIVE:
        return n >= 0 && n <= MAX_KEEP_ALIVE_MILLIS
            ? null
            : "0 to " + MAX_KEEP_ALIVE_MILLIS + " (a year)";
      case REJECTION:
        return Settings.POLICIES.contains(String.valueOf(value))
            ? null
            : "one of " + String.join(", ", Settings.POLICIES);
      default:
        return null;
    }
  }

  /** A sentence on two settings that exclude each other, or null. */
  public static @Nullable String contradiction(Settings to) {
    if (to.core != null && to.max != null && to.core > to.max) {
      return "Core "
          + to.core
          + " would be above max "
          + to.max
          + ". Take a max that is at least core.";
    }
    return Boolean.TRUE.equals(to.allowCoreTimeout) && Long.valueOf(0).equals(to.keepAliveMillis)
        ? "Core threads can time out only with a keep-alive above 0."
        : null;
  }
}
