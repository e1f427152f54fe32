package io.poolscope.diagnose;

import io.poolscope.model.Activity;
import io.poolscope.model.Cause;
import io.poolscope.model.LockHolder;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Figures and names as they stand in a sentence. */
public final class Phrases {
  /** Any locale, the root too, makes the JDK open its locale data and fix java.locale.providers. */
  private static final @Nullable Locale NO_LOCALE = null;

  private Phrases() {}

  public static String count(long count, String noun) {
    return String.format(NO_LOCALE, "%,d %s%s", count, noun, count == 1 ? "" : "s");
  }

  /** Whole above ten, else with one decimal that is not zero. */
  public static String number(double value) {
    boolean whole = value >= 10 || Math.round(value * 10) % 10 == 0;
    return String.format(NO_LOCALE, whole ? "%,.0f" : "%.1f", value);
  }

  public static String percent(double share) {
    return Math.round(share * 100) + "%";
  }

  public static String duration(double millis) {
    if (millis < 1000) {
      return number(millis) + " ms";
    }
    if (millis < 120_000) {
      return number(millis / 1000) + " s";
    }
    return millis < 7_200_000
        ? number(millis / 60_000) + " min"
        : number(millis / 3_600_000) + " h";
  }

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
