package io.poolscope.jvm;

import java.lang.invoke.MethodHandle;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Reads another thread. A subclass of Thread can override the getters, so they are not trusted. */
public final class Threads {
  private static final MethodHandle ID = PrivateFields.getter(Thread.class, "tid", long.class);
  private static final StackTraceElement[] NO_STACK = {};

  // The bits of a thread's status, as the JVM Tool Interface defines them.
  private static final int TERMINATED = 0x2;
  private static final int RUNNABLE = 0x4;
  private static final int WAITING = 0x10;
  private static final int TIMED_WAITING = 0x20;
  private static final int BLOCKED = 0x400;

  private Threads() {}

  public static long idOf(Thread thread) {
    try {
      return (long) ID.invokeExact((Object) thread);
    } catch (Throwable e) {
      throw PrivateFields.unchecked(e);
    }
  }

  public static Thread.State stateOf(Thread thread) {
    if (!ClassHierarchy.overrides(thread.getClass(), "getState")) {
      return thread.getState();
    }
    int status = status(thread);
    if ((status & RUNNABLE) != 0) {
      return Thread.State.RUNNABLE;
    } else if ((status & BLOCKED) != 0) {
      return Thread.State.BLOCKED;
    } else if ((status & WAITING) != 0) {
      return Thread.State.WAITING;
    } else if ((status & TIMED_WAITING) != 0) {
      return Thread.State.TIMED_WAITING;
    } else if ((status & TERMINATED) != 0) {
      return Thread.State.TERMINATED;
    }
    return status == 0 ? Thread.State.NEW : Thread.State.RUNNABLE;
  }

  /** From JDK 19 it is in a holder. */
  private static int status(Thread thread) {
    boolean inHolder = PrivateFields.find(Thread.class, "holder") != null;
    Object owner = inHolder ? PrivateFields.require(thread, "holder", Object.class) : thread;
    return PrivateFields.require(owner, "threadStatus", Integer.class);
  }

  /** Innermost first. Empty where it is not allowed, or where the application's code would run. */
  public static StackTraceElement[] stackOf(Thread thread) {
    if (ClassHierarchy.overrides(thread.getClass(), "getStackTrace")) {
      return NO_STACK;
    }
    StackTraceElement[] stack =
        JvmAccess.privileged(
            new JvmAccess.Reflection<StackTraceElement[]>() {
              @Override
              protected StackTraceElement[] lookUp() {
                try {
                  return thread.getStackTrace();
                } catch (InternalError e) {
                  // Up to JDK 21.0.2, for a virtual thread that is pinned in a timed wait.
                  return NO_STACK;
                }
              }
            });
    return stack == null ? NO_STACK : stack;
  }

  /** Oldest first. Unlike getAllStackTraces, this does not pause the JVM. */
  public static List<Thread> all() {
    TreeMap<Long, Thread> byId = new TreeMap<>();
    for (Thread thread : inAnyOrder()) {
      byId.put(idOf(thread), thread);
    }
    return new ArrayList<>(byId.values());
  }

  public static List<Thread> inAnyOrder() {
    ThreadGroup root = rootGroup();
    Thread[] found = new Thread[2 * root.activeCount() + 16];
    return Arrays.asList(found).subList(0, root.enumerate(found));
  }

  public static ThreadGroup rootGroup() {
    ThreadGroup root = Thread.currentThread().getThreadGroup();
    while (root.getParent() != null) {
      root = root.getParent();
    }
    return root;
  }

  /** What the thread was given to run. From JDK 19 that is in a holder. */
  public static @Nullable Object taskOf(Thread thread) {
    if (VirtualThreads.isVirtual(thread)) {
      return VirtualThreads.taskOf(thread);
    }
    Object task = PrivateFields.read(PrivateFields.read(thread, "holder"), "task");
    return task != null ? task : PrivateFields.read(thread, "target");
  }
}
