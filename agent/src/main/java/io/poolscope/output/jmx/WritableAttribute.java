package io.poolscope.output.jmx;

import io.poolscope.model.Setting;
import io.poolscope.model.Settings;
import java.util.List;
import javax.management.Attribute;

/** The attributes of a pool that can be set. */
enum WritableAttribute {
  CORE("CorePoolSize", Setting.CORE, Integer.class),
  MAX("MaximumPoolSize", Setting.MAX, Integer.class),
  QUEUE_CAPACITY("QueueCapacity", Setting.QUEUE_CAPACITY, Integer.class),
  KEEP_ALIVE("KeepAliveMillis", Setting.KEEP_ALIVE, Long.class),
  CORE_TIMEOUT("AllowCoreTimeout", Setting.CORE_TIMEOUT, Boolean.class),
  REJECTION("Rejection", Setting.REJECTION, String.class);

  private final String attribute;
  private final Setting setting;
  private final Class<?> type;

  WritableAttribute(String attribute, Setting setting, Class<?> type) {
    this.type = type;
    this.attribute = attribute;
    this.setting = setting;
  }

  /** Throws IllegalArgumentException if any name or value is wrong. */
  static Settings settings(List<Attribute> attributes) {
    Settings settings = Settings.NONE;
    for (Attribute attribute : attributes) {
      settings = named(attribute.getName()).add(attribute, settings);
    }
    return settings;
  }

  private static WritableAttribute named(String name) {
    for (WritableAttribute writable : values()) {
      if (writable.attribute.equals(name)) {
        return writable;
      }
    }
    throw refusal("A pool has no writable attribute " + name);
  }

  private Settings add(Attribute given, Settings settings) {
    Object value = given.getValue();
    if (!type.isInstance(value)) {
      throw refusal(
          attribute + " takes " + (type == Integer.class ? "an " : "a ") + type.getSimpleName());
    }
    Object earlier = setting.of(settings);
    if (earlier != null && !earlier.equals(value)) {
      throw refusal(attribute + " is given two values");
    }
    return setting.with(settings, value);
  }

  private static IllegalArgumentException refusal(String cause) {
    return new IllegalArgumentException(cause + ", so nothing is changed.");
  }
}
