package io.poolscope.bootstrap;

import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** Counts what the hooks caught. It keeps text only, since a Throwable pins classes. */
public final class HookErrors {
  private static final AtomicLong BUGS = new AtomicLong();
  private static final AtomicLong EXHAUSTED = new AtomicLong();
  private static volatile @Nullable String first;

  private HookErrors() {}

  static void count(Throwable error) {
    try {
      if (error instanceof VirtualMachineError) {
        EXHAUSTED.incrementAndGet();
      } else if (BUGS.getAndIncrement() == 0) {
        StackTraceElement[] stack = error.getStackTrace();
        first = error.getClass().getName() + (stack.length == 0 ? "" : " at " + stack[0]);
      }
    } catch (Throwable ignored) {
      // With no stack or heap left even for counting, the host still must not see the error.
    }
  }

  public static long bugs() {
    return BUGS.get();
  }

  /** Hooks that were cut short because the host had run out of heap or stack. */
  public static long exhausted() {
    return EXHAUSTED.get();
  }

  public static @Nullable String first() {
    return first;
  }

  /** These classes outlive a detach, so each start begins at zero. */
  public static void reset() {
    BUGS.set(0);
    EXHAUSTED.set(0);
    first = null;
  }
}
