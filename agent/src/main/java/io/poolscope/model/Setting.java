package io.poolscope.model;

import java.util.Collection;
import java.util.EnumSet;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One field of {@link Settings}, for code that treats them all alike. */
public enum Setting {
  CORE("core", 0),
  MAX("max", 1),
  QUEUE_CAPACITY("queueCapacity", 2),
  KEEP_ALIVE("keepAliveMillis", 3),
  CORE_TIMEOUT("allowCoreTimeout", 4),
  REJECTION("rejection", 5);

  /** The public spelling. */
  public final String key;

  private final int position;

  Setting(String key, int position) {
    this.key = key;
    this.position = position;
  }

  public @Nullable Object of(Settings settings) {
    return fields(settings)[position];
  }

  /** A copy of the settings with this one replaced. */
  public Settings with(Settings settings, @Nullable Object value) {
    @Nullable Object[] fields = fields(settings);
    fields[position] = value;
    return new Settings(
        (Integer) fields[0],
        (Integer) fields[1],
        (Integer) fields[2],
        (Long) fields[3],
        (Boolean) fields[4],
        (String) fields[5]);
  }

  public static Set<Setting> givenIn(Settings settings) {
    return differing(Settings.NONE, settings);
  }

  public static Set<Setting> differing(Settings one, Settings other) {
    Set<Setting> differing = EnumSet.allOf(Setting.class);
    differing.removeIf(setting -> Objects.equals(setting.of(one), setting.of(other)));
    return differing;
  }

  /** The base, with the values that the source has for these settings. */
  public static Settings copy(Collection<Setting> settings, Settings source, Settings base) {
    Settings result = base;
    for (Setting setting : settings) {
      result = setting.with(result, setting.of(source));
    }
    return result;
  }

  /** The base, with every value that the other gives. */
  public static Settings overlay(Settings base, Settings other) {
    return copy(givenIn(other), other, base);
  }

  private static @Nullable Object[] fields(Settings s) {
    return new @Nullable Object[] {
      s.core, s.max, s.queueCapacity, s.keepAliveMillis, s.allowCoreTimeout, s.rejection
    };
  }
}
