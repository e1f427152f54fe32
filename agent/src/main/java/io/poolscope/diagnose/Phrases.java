package io.poolscope.diagnose;

import io.poolscope.model.Activity;
import io.poolscope.model.Cause;
import io.poolscope.model.Figures;
import io.poolscope.model.ThreadGroupSnapshot;
import java.util.List;
import java.util.Objects;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Causes and names as they stand in a sentence. */
final class Phrases {
  private static final int CALLERS_TOLD = 2;

  private Phrases() {}

  /** For evidence, where more digits would be noise. */
  static double rounded(double value) {
    return Math.round(value * 100) / 100.0;
  }

  /** Completes "the worker is ...". */
  static String doing(Activity activity) {
    return what(activity)
        + optional(" at ", activity.peer, "")
        + optional(" in ", activity.frame, "");
  }

  private static String what(Activity activity) {
    String library = activity.library;
    String through = optional(" (", library, ")");
    if (activity.has(Activity.Mark.AWAITS_ROOM)) {
      return "waiting for room in a full queue" + through;
    }
    if (activity.has(Activity.Mark.AWAITS_FUTURE) && activity.cause != Cause.SUBTASK) {
      return "waiting for a future that no task was seen to work on"
          + (activity.cause == Cause.REMOTE_CALL ? ", so probably for a remote call," : "");
    }
    switch (activity.cause) {
      case RATE_LIMIT:
        return "waiting for a rate limiter" + through;
      case CHILD_PROCESS:
        return "waiting for a child process";
      case LOGGING:
        return "waiting for the logger" + through;
      case CPU:
        return Activity.CARRIERS.equals(library) ? "waiting for a carrier" : "on the CPU" + through;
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
      case GC:
        return "held up by garbage collection";
      case DISK:
        return "waiting for a file or the console" + through;
      default:
        return "waiting for something unrecognized" + through;
    }
  }

  /**
   * With the application's frames that led there, since the topmost one may be a helper that all
   * callers share.
   */
  static String doingAndWhy(Activity activity) {
    StringJoiner callers = new StringJoiner(" from ", ", called from ", "").setEmptyValue("");
    List<String> frames = activity.path.frames;
    String entry = activity.path.entry;
    int from = frames.indexOf(activity.frame) + 1;
    int to = frames.contains(entry) ? frames.indexOf(entry) + 1 : frames.size();
    List<String> told = frames.subList(from, Math.max(from, Math.min(to, from + CALLERS_TOLD)));
    told.forEach(callers::add);
    return doing(activity)
        + callers
        + (told.contains(entry) || Objects.equals(entry, activity.frame)
            ? ""
            : optional(", entered at ", entry, ""));
  }

  static String threads(ThreadGroupSnapshot group) {
    return Figures.counted(group.size, group.virtual ? "virtual thread" : "thread");
  }

  static String someDoing(int threads, ThreadGroupSnapshot group, Activity activity) {
    return threads + " of " + threads(group) + " are " + doingAndWhy(activity);
  }

  static String task(@Nullable String name) {
    return name == null ? "A task" : name;
  }

  /** The value between its two texts, or nothing where it is unknown. */
  static String optional(String before, @Nullable String value, String after) {
    return value == null ? "" : before + value + after;
  }
}
