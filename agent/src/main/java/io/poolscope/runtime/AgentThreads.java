package io.poolscope.runtime;

import io.poolscope.jvm.Threads;
import io.poolscope.log.Log;
import java.lang.reflect.Field;
import java.security.AccessController;
import java.security.PrivilegedAction;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/**
 * Makes daemon threads that take nothing from the thread that asks: no group, context class loader,
 * inheritable ThreadLocal, access-control context or handler of uncaught exceptions.
 */
final class AgentThreads implements ThreadFactory, Thread.UncaughtExceptionHandler {
  /** Each allocation that fails costs the host a full collection. */
  private static final long RETRY_NANOS = TimeUnit.SECONDS.toNanos(1);

  private final String name;

  AgentThreads(String job) {
    name = "poolscope-" + job;
  }

  @Override
  public Thread newThread(Runnable work) {
    // No lambda: this runs before the host's main.
    return AccessController.doPrivileged(
        new PrivilegedAction<Thread>() {
          @Override
          public Thread run() {
            return detached(work);
          }
        });
  }

  // The priority is reset so as not to be the caller's, not to steer the scheduler.
  @SuppressWarnings("ThreadPriorityCheck")
  private Thread detached(Runnable work) {
    Thread thread = withoutThreadLocals(Threads.rootGroup(), work);
    thread.setDaemon(true);
    thread.setPriority(Thread.NORM_PRIORITY);
    thread.setContextClassLoader(null);
    thread.setUncaughtExceptionHandler(this);
    return thread;
  }

  private Thread withoutThreadLocals(ThreadGroup group, Runnable work) {
    try {
      try {
        return Thread.class
            .getConstructor(
                ThreadGroup.class, Runnable.class, String.class, long.class, boolean.class)
            .newInstance(group, work, name, 0L, false);
      } catch (NoSuchMethodException java8) {
        Thread thread = new Thread(group, work, name);
        Field inherited = Thread.class.getDeclaredField("inheritableThreadLocals");
        inherited.setAccessible(true);
        inherited.set(thread, null);
        return thread;
      }
    } catch (ReflectiveOperationException failure) {
      throw new IllegalStateException("Cannot make the thread " + name, failure);
    }
  }

  @Override
  public void uncaughtException(Thread thread, Throwable failure) {
    try {
      Log.warn("The thread " + name + " ended", failure);
    } catch (VirtualMachineError ignored) {
      // The JVM would complain on the application's stderr.
    }
  }

  /**
   * Begins the loop again if it ends for lack of heap. Even a handler can need some: for its first
   * use of a string or a class.
   */
  static void keepRunning(Runnable loop) {
    for (boolean again = false; true; again = true) {
      try {
        pause(again ? RETRY_NANOS : 0);
        loop.run();
        return;
      } catch (VirtualMachineError | BootstrapMethodError ignored) {
        // The second is how JDK 8 says that it had no heap for a lambda.
      }
    }
  }

  /** Lasts its time, though the application may interrupt any thread. */
  static void pause(long nanos) {
    long end = System.nanoTime() + nanos;
    while (end - System.nanoTime() > 0) {
      boolean unused = Thread.interrupted();
      LockSupport.parkNanos(end - System.nanoTime());
    }
  }
}
