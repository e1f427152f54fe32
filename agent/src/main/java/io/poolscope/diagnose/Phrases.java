package io.poolscope.diagnose;

import io.poolscope.model.Activity;
import io.poolscope.model.Cause;
import io.poolscope.model.LockHolder;
import org.jspecify.annotations.Nullable;

/** Causes and names as they stand in a sentence. */
final class Phrases {
  private Phrases() {}

  /** For evidence, where more digits would be noise. */
  static double rounded(double value) {
    return Math.round(value * 100) / 100.0;
  }

  /** Completes "the worker is ...". */
  static String doing(Cause cause, @Nullable String library, @Nullable String frame) {
    return doing(cause, library) + optional(" in ", frame, "");
  }

  static String doing(Activity activity) {
    return doing(activity.cause, activity.library, activity.frame);
  }

  private static String doing(Cause cause, @Nullable String library) {
    String through = optional(" (", library, ")");
    switch (cause) {
      case CPU:
        return "on the CPU" + through;
      case DB_CONNECTION:
        return "waiting for a database connection" + through;
      case DB_QUERY:
        return "waiting for a query" + through;
      case CLIENT_CONNECTION:
        return "waiting for a client connection" + through;
      case REMOTE_CALL:
        return "waiting for a remote call" + through;
      case LOCK:
        return "blocked on a lock" + through;
      case SUBTASK:
        return "waiting for another task";
      case SLEEP:
        return "sleeping" + through;
      case DISK:
        return "waiting for a file or the console" + through;
      default:
        return "waiting for something unrecognized" + through;
    }
  }

  static String holder(@Nullable LockHolder holder) {
    if (holder == null) {
      return "";
    }
    return " The lock, "
        + holder.lock
        + ", is held by "
        + holder.thread
        + (holder.activity == null ? "." : ", which is " + doing(holder.activity) + ".");
  }

  static String task(@Nullable String name) {
    return name == null ? "A task" : name;
  }

  /** The value between its two texts, or nothing where it is unknown. */
  static String optional(String before, @Nullable String value, String after) {
    return value == null ? "" : before + value + after;
  }
}
