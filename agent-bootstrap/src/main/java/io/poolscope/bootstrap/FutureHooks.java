package io.poolscope.bootstrap;

import org.jspecify.annotations.Nullable;

/** Called from woven futures. Nothing is ever thrown back into them. */
public final class FutureHooks {
  private static volatile Listener listener = new Listener();

  private FutureHooks() {}

  /** A plain {@link Listener} switches the hooks off and lets go of the agent. */
  public static void listen(Listener next) {
    listener = next;
  }

  public static void cancelling(Object future) {
    try {
      listener.cancelling(future);
    } catch (Throwable e) {
      HookErrors.count(e);
    }
  }

  public static @Nullable Object failing(Object future, @Nullable Throwable thrown) {
    try {
      return listener.failing(future, thrown);
    } catch (Throwable e) {
      HookErrors.count(e);
      return null;
    }
  }

  public static @Nullable Object stageFailing(Object encodedResult) {
    try {
      return listener.stageFailing(encodedResult);
    } catch (Throwable e) {
      HookErrors.count(e);
      return null;
    }
  }

  public static void failed(boolean tookEffect, @Nullable Object token) {
    try {
      listener.failed(tookEffect, token);
    } catch (Throwable e) {
      HookErrors.count(e);
    }
  }

  public static void read(Object future) {
    try {
      listener.read(future);
    } catch (Throwable e) {
      HookErrors.count(e);
    }
  }

  public static void stageRead(@Nullable Object resultOrFuture) {
    try {
      listener.stageRead(resultOrFuture);
    } catch (Throwable e) {
      HookErrors.count(e);
    }
  }

  /** What the hooks mean. Each runs on an application thread and must not block. */
  public static class Listener {
    public void cancelling(Object future) {}

    /** Comes before the failure is visible, since a reader may beat {@link #failed}. */
    public @Nullable Object failing(Object future, @Nullable Throwable thrown) {
      return null;
    }

    public @Nullable Object stageFailing(Object encodedResult) {
      return null;
    }

    public void failed(boolean tookEffect, @Nullable Object token) {}

    public void read(Object future) {}

    public void stageRead(@Nullable Object resultOrFuture) {}
  }
}
