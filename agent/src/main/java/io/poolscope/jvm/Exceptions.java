package io.poolscope.jvm;

import org.jspecify.annotations.Nullable;

/**
 * Reads an exception in a hook. Where the application has overridden a getter, it reads the field.
 */
public final class Exceptions {
  private Exceptions() {}

  /** Whether its getters could tell more than the methods here do. */
  public static boolean hasOwnGetters(Throwable thrown) {
    return overrides(thrown, "getMessage")
        || overrides(thrown, "getCause")
        || overrides(thrown, "getStackTrace");
  }

  public static @Nullable String messageOf(Throwable thrown) {
    return overrides(thrown, "getMessage")
        ? (String) PrivateFields.read(thrown, "detailMessage")
        : thrown.getMessage();
  }

  public static @Nullable Throwable causeOf(Throwable thrown) {
    if (!overrides(thrown, "getCause")) {
      return thrown.getCause();
    }
    Object cause = PrivateFields.read(thrown, "cause");
    return cause == thrown ? null : (Throwable) cause;
  }

  public static StackTraceElement[] stackOf(Throwable thrown) {
    return overrides(thrown, "getStackTrace") ? new StackTraceElement[0] : thrown.getStackTrace();
  }

  private static boolean overrides(Throwable thrown, String getter) {
    return ClassHierarchy.overrides(thrown.getClass(), getter);
  }
}
