package io.poolscope.bootstrap;

import org.jspecify.annotations.Nullable;

/** A pool does not take a task. */
public class RejectionHooks {
  private static volatile RejectionHooks receiver = new RejectionHooks();

  /** A plain instance switches these hooks off and lets go of the agent. */
  public static void listen(RejectionHooks next) {
    receiver = next;
  }

  static RejectionHooks receiver() {
    return receiver;
  }

  /** The pool is about to call its rejection handler. */
  public void rejected(Object pool, Object task) {}

  /** An exception leaves the method that was given the task. */
  public void refused(Object thrown, Object pool, @Nullable Object task) {}

  /** Returns a token for {@link #callerRan}. */
  public @Nullable Object callerRuns(Object pool, Object task) {
    return null;
  }

  public void callerRan(@Nullable Object token) {}
}
