package io.poolscope.dump.census;

import io.poolscope.jvm.Frames;
import io.poolscope.stacks.StackReader;
import java.util.regex.Pattern;

/** What a thread is there for, by the frames that every thread of its kind has. */
enum Role {
  WORKER,
  /** A pool's worker that has no task. */
  SPARE_WORKER,
  EVENT_LOOP,
  /** It runs a virtual thread now. An idle one looks like a spare worker. */
  CARRIER,
  /** A virtual thread that waits, and keeps its carrier meanwhile. */
  PINNED,
  /** It is taking the dump, or is one of the agent's. */
  OBSERVER,
  OTHER;

  private static final Pattern WORKS =
      Pattern.compile(
          "(ThreadPoolExecutor|ForkJoinPool)\\.runWorker$|QueuedThreadPool\\$\\w+\\.run$|EnhancedQueueExecutor\\$ThreadBody\\.run$");
  private static final Pattern LOOPS =
      Pattern.compile("\\.channel\\..*(?<!Default|ThreadPerChannel)EventLoop\\.run$");

  static Role of(StackTraceElement[] stack, StackReader reader) {
    Role role = OTHER;
    boolean isInTask = false;
    for (StackTraceElement frame : stack) {
      String type = frame.getClassName();
      String method = frame.getMethodName();
      if (type.equals("java.lang.VirtualThread")
          && (method.equals("runContinuation") || method.equals("parkOnCarrierThread"))) {
        return method.equals("runContinuation") ? CARRIER : PINNED;
      }
      if (type.equals("sun.management.ThreadImpl")
          || type.equals("jdk.internal.vm.ThreadDumper")
          || type.startsWith("io.poolscope.runtime.")) {
        return OBSERVER;
      }
      // Jetty keeps some threads in a task of its own until a request comes.
      if (type.endsWith("$ReservedThread")
          && (method.equals("reservedWait") || method.equals("waitForTask"))) {
        return SPARE_WORKER;
      }
      isInTask |= !Frames.isJdk(type);
      if (role == OTHER && method.startsWith("run")) {
        String name = type + "." + method;
        role =
            LOOPS.matcher(name).find() ? EVENT_LOOP : WORKS.matcher(name).find() ? WORKER : OTHER;
      }
    }
    return role == WORKER && (!isInTask || reader.isBetweenTasks(stack)) ? SPARE_WORKER : role;
  }

  boolean isWorker() {
    return this == WORKER || this == SPARE_WORKER;
  }
}
