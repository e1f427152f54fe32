package io.poolscope.runtime;

import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import io.poolscope.log.Log;
import org.jspecify.annotations.Nullable;

/** Calls back at the two ends of the JVM's shutdown. It is set up before main, so has no lambda. */
abstract class JvmExit implements Runnable {
  private static final long LIMIT_NANOS = SECONDS.toNanos(10);

  private final AgentThreads threads = new AgentThreads("exit");
  private @Nullable LastShutdownHook last;
  private @Nullable Thread first;

  /** Beside the application's hooks, on a thread that the exit does not wait for. */
  abstract void hooksAreRunning();

  /** After the application's hooks. The exit waits for it, within a limit. */
  abstract void hooksHaveEnded();

  final void register() {
    try {
      LastShutdownHook hook = new LastShutdownHook();
      last = hook.add(this) ? hook : null;
    } catch (ReflectiveOperationException | RuntimeException otherJdk) {
      Log.debug("There is no hook after the application's", otherJdk);
    }
    first = threads.newThread(last == null ? this : new Beginning());
    try {
      Runtime.getRuntime().addShutdownHook(first);
    } catch (IllegalStateException exiting) {
      // A JVM that hangs in its shutdown is worth looking into all the same.
      new Beginning().run();
    }
  }

  final boolean comesAfterHooks() {
    return last != null;
  }

  final void unregister() {
    if (last != null) {
      last.remove(this);
    }
    try {
      Runtime.getRuntime().removeShutdownHook(first);
    } catch (IllegalStateException ignored) {
      // The JVM has begun to exit.
    }
  }

  // On a thread of its own, so that a blocked stderr or disk cannot keep the JVM from ending.
  @Override
  public final void run() {
    Thread thread = threads.newThread(this::hooksHaveEnded);
    thread.start();
    join(thread);
  }

  /** Waits within a limit. The thread that exits may have been interrupted long before. */
  static void join(Thread thread) {
    long deadline = System.nanoTime() + LIMIT_NANOS;
    boolean interrupted = false;
    while (thread.isAlive() && deadline - System.nanoTime() > 0) {
      try {
        NANOSECONDS.timedJoin(thread, deadline - System.nanoTime());
      } catch (InterruptedException e) {
        interrupted = true;
      }
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }

  private final class Beginning implements Runnable {
    @Override
    public void run() {
      threads.newThread(JvmExit.this::hooksAreRunning).start();
    }
  }
}
