package io.poolscope.bootstrap;

import org.jspecify.annotations.Nullable;

/** A future is cancelled, fails, or has its failure read. */
public class FutureHooks {
  private static volatile FutureHooks receiver = new FutureHooks();

  /** A plain instance switches these hooks off and lets go of the agent. */
  public static void listen(FutureHooks next) {
    receiver = next;
  }

  static FutureHooks receiver() {
    return receiver;
  }

  public void cancelling(Object future) {}

  /** A get with a timeout has given up. */
  public void timedOut(Object future) {}

  /** Comes before the failure is visible, since a reader may beat {@link #failed}. */
  public @Nullable Object failing(Object future, @Nullable Throwable thrown) {
    return null;
  }

  public @Nullable Object stageFailing(Object encodedResult) {
    return null;
  }

  /** A stage that ran as it was added has failed. Nobody else can have it yet. */
  public void stageFailed(Object encodedResult) {}

  /** An asynchronous task has returned, maybe after its future had timed out. */
  public void stageCompleted(boolean tookEffect) {}

  /** For a library's own future, whose readers will come by the exception. */
  public @Nullable Object failingWith(@Nullable Object thrown) {
    return null;
  }

  /** The same for a periodic task, which then throws the exception on to the JDK's future. */
  public @Nullable Object scheduleFailingWith(@Nullable Object thrown) {
    return null;
  }

  /** The token is from one of the four events above. */
  public void failed(boolean tookEffect, @Nullable Object token) {}

  public void read(Object future) {}

  public void stageRead(@Nullable Object resultOrFuture) {}
}
