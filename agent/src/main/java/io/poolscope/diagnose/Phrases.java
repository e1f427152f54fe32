package io.poolscope.diagnose;

import io.poolscope.model.Activity;
import io.poolscope.model.Cause;
import io.poolscope.model.Figures;
import io.poolscope.model.Framework;
import io.poolscope.model.LockHolder;
import io.poolscope.model.ThreadGroupSnapshot;
import java.util.HashSet;
import java.util.Set;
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
    String frame = activity.frame;
    StringJoiner callers = new StringJoiner(" from ", ", called from ", "").setEmptyValue("");
    int at = frame == null ? -1 : activity.stack.indexOf(frame);
    Set<String> told = new HashSet<>();
    for (int i = at + 1;
        frame != null && at >= 0 && i < activity.stack.size() && told.size() < CALLERS_TOLD;
        i++) {
      String caller = activity.stack.get(i);
      if (caller.startsWith(frame.substring(0, frame.indexOf('.') + 1))
          && !caller.contains("$$")
          && told.add(caller)) {
        callers.add(caller);
      }
    }
    return doing(activity) + callers;
  }

  /** What to do about a thread that stays in one place. */
  static String onHang(Cause cause) {

    switch (cause) {
      case CPU:
        return "Look for a loop that does not end at that line.";
      case DB_CONNECTION:
      case CLIENT_CONNECTION:
        return "Look for connections that are never given back, and limit the wait to borrow one.";
      case DB_QUERY:
        return "Look for the query and its locks in the database, and set query and socket timeouts.";
      case REMOTE_CALL:
        return "Set connect and read timeouts: without them, a silent peer keeps a worker for ever.";
      case LOCK:
        return "Find out why the holder does not let go.";
      case SUBTASK:
        return "Find out what should complete that future or latch, and give the wait a timeout.";
      default:
        return "Read its stack, and give the wait a limit.";
    }
  }

  /** What to do about threads that stand in line for a shared resource. */
  static String onContention(Cause cause, @Nullable String library, Framework framework) {
    switch (cause) {
      case DB_CONNECTION:
        return "More threads will not help. Look at slow SQL, long transactions and the connection pool's size"
            + optional(", which is ", connectionPoolProperty(library, framework), "")
            + ".";
      case CLIENT_CONNECTION:
        return "More threads will not help. Look at slow calls, responses that are never closed, and the client's connection limits, for each route too.";
      default:
        return "More threads will not help. Shorten what the holder does under the lock, or split the lock.";
    }
  }

  private static @Nullable String connectionPoolProperty(
      @Nullable String library, Framework framework) {
    if (framework == Framework.SPRING_BOOT && "HikariCP".equals(library)) {
      return "spring.datasource.hikari.maximum-pool-size";
    }
    return framework == Framework.QUARKUS && "Agroal".equals(library)
        ? "quarkus.datasource.jdbc.max-size"
        : null;
  }

  static String threads(ThreadGroupSnapshot group) {
    return Figures.counted(group.size, group.virtual ? "virtual thread" : "thread");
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
