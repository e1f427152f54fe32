package io.poolscope.diagnose;

import io.poolscope.model.Activity;
import io.poolscope.model.Activity.Mark;
import io.poolscope.model.Cause;
import io.poolscope.model.Framework;

/** What to do about the root of a chain. It leaves out what the stacks show to be done already. */
final class RootAdvice {
  private static final String NO_USE = "More threads will not help. ";

  private RootAdvice() {}

  /** For threads that stay in one place. */
  static String onHang(Chain chain, Framework framework) {
    return chain.leadsOn() ? atRoot(chain, framework) : onWait(chain.start(), true);
  }

  /** For threads that stand in line at a limit. */
  static String onLimit(Chain chain, Framework framework) {
    Activity start = chain.start();
    if (chain.leadsOn()) {
      return NO_USE + atRoot(chain, framework);
    }
    switch (start.cause) {
      case DB_CONNECTION:
        return NO_USE
            + "Look at slow SQL, long transactions and "
            + connectionLimit(start, framework)
            + ".";
      case CLIENT_CONNECTION:
        return NO_USE
            + "Look at slow calls, responses that are never closed, and "
            + connectionLimit(start, framework)
            + ".";
      case LOCK:
        return NO_USE + "Shorten what the holder does under the lock, or split the lock.";
      default:
        return NO_USE + onWait(start, false);
    }
  }

  private static String atRoot(Chain chain, Framework framework) {
    Chain.Step root = chain.root();
    Activity activity = root.busy.activity;
    if (chain.leak != null) {
      return onLeak(chain.leak, activity);
    }
    return "Start at the root"
        + Phrases.optional(", ", activity.frame, "")
        + ". "
        + onWait(activity, false)
        + relief(root.relation, chain.steps.get(chain.steps.size() - 2).busy.activity, framework);
  }

  private static String onLeak(Chain.Leak leak, Activity waiter) {
    switch (leak) {
      case UNUSED_CONNECTIONS:
        return "Find the code that borrows a connection and does not close it, and use try-with-resources. A larger connection pool would only put this off."
            + ("HikariCP".equals(waiter.library)
                ? " HikariCP's leakDetectionThreshold logs where each was borrowed."
                : "");
      case NO_HOLDER:
        return "Find the path that takes it and does not release it, and release it in a finally block.";
      default:
        return "Find the path that returns or throws with the lock taken, and unlock in a finally block. Only a restart frees the lock now.";
    }
  }

  /** What eases the wait for the root, besides making the root quicker. */
  private static String relief(Chain.Relation relation, Activity waiter, Framework framework) {
    switch (relation) {
      case HOLDS_LOCK:
        return " Or move that work out from under the lock.";
      case HOLDS_CONNECTIONS:
        return " Give a connection back before any slow step, and only then look at "
            + connectionLimit(waiter, framework)
            + ".";
      case CONSUMES_QUEUE:
        return waiter.cause == Cause.LOGGING
            ? " Until then, let the logger drop events when its queue is full"
                + ("Logback".equals(waiter.library) ? ", with neverBlock." : ".")
            : " A longer queue would only put this off.";
      case COMMON_POOL:
        return " Run blocking calls on an executor of their own, and not in a parallel stream.";
      default:
        return "";
    }
  }

  /** With a hang, one task stays there. Otherwise many pass through, slowly. */
  private static String onWait(Activity activity, boolean isHang) {
    boolean timed = activity.has(Mark.TIMEOUT);
    if (activity.has(Mark.AWAITS_ROOM)) {
      return activity.cause == Cause.LOGGING
          ? "The logger's queue is full: look at the appender behind it, or let the logger drop events."
          : "Find out why the queue's consumer does not keep up.";
    }
    switch (activity.cause) {
      case CPU:
        return isHang
            ? "Look for a loop that does not end at that line."
            : "Make that work cheaper.";
      case DB_CONNECTION:
      case CLIENT_CONNECTION:
        return "Look for connections that are held long or never given back"
            + (timed ? "." : ", and limit the wait to borrow one.");
      case DB_QUERY:
        return "Look for the query and its locks in the database"
            + (timed ? "." : ", and give it a timeout if it has none.");
      case REMOTE_CALL:
        return "Find out why "
            + (activity.peer == null ? "the other side" : activity.peer)
            + " is slow"
            + (timed
                ? ", or shorten the call's timeout."
                : ", and give the call a timeout if it has none: a silent peer keeps a thread for ever.");
      case LOCK:
        return "Find out why the holder does not let go.";
      case RATE_LIMIT:
        return "A rate limiter sets the pace: raise its rate if the other side allows that, or submit less.";
      case CHILD_PROCESS:
        return "Look at what the child process is doing. One whose output is not read stops once its pipe is full: read both of its streams, or redirect them.";
      case LOGGING:
        return "Look at where the appender writes to, and log less on that path.";
      case SLEEP:
        return "Shorten that sleep, or do it where nothing waits behind it.";
      case DISK:
        return "Look at the device or the pipe behind that file.";
      default:
        return activity.awaitsResult()
            ? "Find out what should complete that future or latch"
                + (timed ? "." : ", and give the wait a timeout.")
            : "Read its stack" + (timed ? "." : ", and give the wait a limit.");
    }
  }

  private static String connectionLimit(Activity waiter, Framework framework) {
    if (waiter.cause != Cause.DB_CONNECTION) {
      return "the client's connection limits, for each route too";
    }
    String property =
        framework == Framework.SPRING_BOOT && "HikariCP".equals(waiter.library)
            ? "spring.datasource.hikari.maximum-pool-size"
            : framework == Framework.QUARKUS && "Agroal".equals(waiter.library)
                ? "quarkus.datasource.jdbc.max-size"
                : null;
    return "the connection pool's size" + Phrases.optional(", which is ", property, "");
  }
}
