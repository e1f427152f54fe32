package io.poolscope.model;

import org.jspecify.annotations.Nullable;

/** What keeps a virtual thread on its carrier while it waits. */
public final class Pin {
  /** Why the JVM cannot take the thread off. */
  public enum Reason {
    MONITOR,
    NATIVE_CALL,
    CLASS_INITIALIZER
  }

  public final Reason reason;

  /**
   * The line that took the monitor, or the native method or initializer. Null if it was not found.
   */
  public final @Nullable String frame;

  public Pin(Reason reason, @Nullable String frame) {
    this.reason = reason;
    this.frame = frame;
  }
}
