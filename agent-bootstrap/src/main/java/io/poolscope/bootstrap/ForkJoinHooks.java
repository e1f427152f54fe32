package io.poolscope.bootstrap;

import org.jspecify.annotations.Nullable;

/** Called from the woven ForkJoinPool and ForkJoinTask. Nothing is ever thrown back into them. */
public final class ForkJoinHooks {
  private static volatile Listener listener = new Listener();

  private ForkJoinHooks() {}

  /** A plain {@link Listener} switches the hooks off and lets go of the agent. */
  public static void listen(Listener next) {
    listener = next;
  }

  public static void created(Object pool, Object factory) {
    try {
      if (isWatched(factory)) {
        listener.created(pool);
      }
    } catch (Throwable e) {
      HookErrors.count(e);
    }
  }

  public static void shuttingDown(Object pool, Object factory) {
    try {
      if (isWatched(factory)) {
        listener.shuttingDown(pool);
      }
    } catch (Throwable e) {
      HookErrors.count(e);
    }
  }

  public static void stopped() {
    try {
      listener.stopped();
    } catch (Throwable e) {
      HookErrors.count(e);
    }
  }

  public static @Nullable Object submitting(@Nullable Object task, Object pool, Object factory) {
    try {
      return isWatched(factory) ? listener.submitting(task, pool) : null;
    } catch (Throwable e) {
      HookErrors.count(e);
      return null;
    }
  }

  public static void refused(Object thrown, @Nullable Object submission) {
    try {
      if (submission != null) {
        listener.refused(thrown, submission);
      }
    } catch (Throwable e) {
      HookErrors.count(e);
    }
  }

  public static @Nullable Object executing(Object task) {
    try {
      return listener.executing(task);
    } catch (Throwable e) {
      HookErrors.count(e);
      return null;
    }
  }

  public static void executed(@Nullable Object token) {
    try {
      if (token != null) {
        listener.executed(token);
      }
    } catch (Throwable e) {
      HookErrors.count(e);
    }
  }

  public static void failing(Object task, @Nullable Throwable thrown) {
    try {
      listener.failing(task, thrown);
    } catch (Throwable e) {
      HookErrors.count(e);
    }
  }

  public static void read(Object task) {
    try {
      listener.read(task);
    } catch (Throwable e) {
      HookErrors.count(e);
    }
  }

  public static void workerStarted(Object pool, Object factory) {
    try {
      if (isWatched(factory)) {
        listener.workerStarted(pool);
      }
    } catch (Throwable e) {
      HookErrors.count(e);
    }
  }

  public static void workerEnded(@Nullable Object thread, Object factory) {
    try {
      if (isWatched(factory)) {
        listener.workerEnded(thread);
      }
    } catch (Throwable e) {
      HookErrors.count(e);
    }
  }

  public static void scanning(Object factory) {
    try {
      if (isWatched(factory)) {
        listener.scanning();
      }
    } catch (Throwable e) {
      HookErrors.count(e);
    }
  }

  /** The scheduler of virtual threads is called in the middle of a park, where nothing may wait. */
  private static boolean isWatched(Object factory) {
    return !factory.getClass().getName().startsWith("java.lang.VirtualThread");
  }

  /** What the hooks mean. Each runs on an application thread and must not block. */
  public static class Listener {
    public void created(Object pool) {}

    public void shuttingDown(Object pool) {}

    /** After shutdownNow, which cancels what was queued. */
    public void stopped() {}

    /** For execute, submit and invoke; never for fork. */
    public @Nullable Object submitting(@Nullable Object task, Object pool) {
      return null;
    }

    public void refused(Object thrown, @Nullable Object submission) {}

    /** For every task, forked ones too. Returns a token if it is a submitted one. */
    public @Nullable Object executing(Object task) {
      return null;
    }

    public void executed(@Nullable Object token) {}

    public void failing(Object task, @Nullable Throwable thrown) {}

    /** Somebody asks for the exception of the task. */
    public void read(Object task) {}

    public void workerStarted(Object pool) {}

    /** The thread may be one that failed to start. */
    public void workerEnded(@Nullable Object thread) {}

    /** A worker is between two tasks. */
    public void scanning() {}
  }
}
