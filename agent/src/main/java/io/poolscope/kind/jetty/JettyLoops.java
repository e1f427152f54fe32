package io.poolscope.kind.jetty;

import io.poolscope.jvm.ClassHierarchy;
import io.poolscope.jvm.PrivateFields;
import io.poolscope.task.Tasks;
import java.util.Collection;
import java.util.Collections;

/**
 * Jetty's acceptors, selectors and reserved threads. Each is a job of its pool that lasts as long
 * as the server, so none counts as a task.
 */
public final class JettyLoops {
  private JettyLoops() {}

  public static boolean include(Object job) {
    return isLoop(Tasks.typeOf(job).className);
  }

  /**
   * The threads that a pool has promised them. Reserved threads, unlike the others, run requests.
   */
  public static int leasedThreads(Object pool, boolean withReserved) {
    Object leases = PrivateFields.read(PrivateFields.read(pool, "_budget"), "leases");
    int threads = 0;
    for (Object lease :
        leases instanceof Collection ? (Collection<?>) leases : Collections.emptySet()) {
      Object holder = PrivateFields.require(lease, "leasee", Object.class);
      if (withReserved || !ClassHierarchy.includes(holder.getClass(), ".ReservedThreadExecutor")) {
        threads += PrivateFields.require(lease, "threads", Integer.class);
      }
    }
    return threads;
  }

  /** Whether a thread with this stack is in a job, as against a loop or the wait for a job. */
  static boolean isAtWork(StackTraceElement[] stack) {
    for (int i = 1; i < stack.length; i++) {
      String method = stack[i].getMethodName();
      if (method.equals("runTask") && isStrategy(stack[i].getClassName())) {
        return true;
      }
      if (method.equals("runJob") && stack[i].getClassName().endsWith(JettyAdapter.POOL)) {
        return !hasLoop(stack, i);
      }
    }
    return false;
  }

  /** A monitored pool puts a wrapper between runJob and the job. */
  private static boolean hasLoop(StackTraceElement[] stack, int runJob) {
    for (int i = Math.max(0, runJob - 3); i < runJob; i++) {
      if (isLoop(stack[i].getClassName())) {
        return true;
      }
    }
    return false;
  }

  private static boolean isLoop(String className) {
    return className.endsWith(".ReservedThreadExecutor$ReservedThread")
        || className.endsWith(".AbstractConnector$Acceptor")
        || className.endsWith(".jetty.util.thread.ExecutionStrategy")
        || className.endsWith(JettyAdapter.POOL)
        || isStrategy(className);
  }

  private static boolean isStrategy(String className) {
    return className.contains(".jetty.util.thread.strategy.");
  }
}
