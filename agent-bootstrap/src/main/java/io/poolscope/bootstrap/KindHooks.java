package io.poolscope.bootstrap;

import org.jspecify.annotations.Nullable;

/**
 * Called from Tomcat, Jetty, thread-per-task executors, Spring and Guava, where {@link PoolHooks}
 * and {@link FutureHooks} do not fit. Nothing is ever thrown back into them.
 */
public final class KindHooks {
  private static volatile Listener listener = new Listener();

  private KindHooks() {}

  /** A plain {@link Listener} switches the hooks off and lets go of the agent. */
  public static void listen(Listener next) {
    listener = next;
  }

  public static void refused(Object thrown, Object pool, @Nullable Object task) {
    try {
      listener.refused(thrown, pool, task);
    } catch (Throwable e) {
      HookErrors.count(e);
    }
  }

  public static void ended(@Nullable Object token) {
    try {
      if (token != null) {
        listener.ended(token);
      }
    } catch (Throwable e) {
      HookErrors.count(e);
    }
  }

  public static void caught(@Nullable Object thrown) {
    try {
      listener.caught(thrown);
    } catch (Throwable e) {
      HookErrors.count(e);
    }
  }

  public static @Nullable Object jobQueueing(Object pool, @Nullable Object job) {
    try {
      return listener.jobQueueing(pool, job);
    } catch (Throwable e) {
      HookErrors.count(e);
      return null;
    }
  }

  public static @Nullable Object jobStarting(Object pool, @Nullable Object job) {
    try {
      return listener.jobStarting(pool, job);
    } catch (Throwable e) {
      HookErrors.count(e);
      return null;
    }
  }

  public static @Nullable Object jobBypassing(@Nullable Object job) {
    try {
      return listener.jobBypassing(job);
    } catch (Throwable e) {
      HookErrors.count(e);
      return null;
    }
  }

  public static void jobDiscarded(@Nullable Object job, Object pool) {
    try {
      listener.jobDiscarded(job, pool);
    } catch (Throwable e) {
      HookErrors.count(e);
    }
  }

  public static void betweenJobs() {
    try {
      listener.betweenJobs();
    } catch (Throwable e) {
      HookErrors.count(e);
    }
  }

  public static @Nullable Object threadAssigned(
      Object thread, Object pool, Object task, @Nullable Object ticket) {
    try {
      return listener.threadAssigned(thread, pool, task, ticket);
    } catch (Throwable e) {
      HookErrors.count(e);
      return null;
    }
  }

  public static void threadRefused(@Nullable Object token) {
    try {
      listener.threadRefused(token);
    } catch (Throwable e) {
      HookErrors.count(e);
    }
  }

  public static @Nullable Object threadRunning() {
    try {
      return listener.threadRunning();
    } catch (Throwable e) {
      HookErrors.count(e);
      return null;
    }
  }

  public static @Nullable Object futureRunning(Object future) {
    try {
      return listener.futureRunning(future);
    } catch (Throwable e) {
      HookErrors.count(e);
      return null;
    }
  }

  /** Apart, or the JIT would spend its budget for the caller's whole proxy chain on it. */
  @OutOfLine
  public static void decorated(@Nullable Object wrapper, @Nullable Object task) {
    try {
      listener.decorated(wrapper, task);
    } catch (Throwable e) {
      HookErrors.count(e);
    }
  }

  public static void cancelling(Object future) {
    try {
      listener.cancelling(future);
    } catch (Throwable e) {
      HookErrors.count(e);
    }
  }

  public static @Nullable Object failing(@Nullable Object thrown) {
    try {
      return listener.failing(thrown);
    } catch (Throwable e) {
      HookErrors.count(e);
      return null;
    }
  }

  public static void read(@Nullable Object thrownOrHolder) {
    try {
      listener.read(thrownOrHolder);
    } catch (Throwable e) {
      HookErrors.count(e);
    }
  }

  /** What the hooks mean. Each runs on an application thread and must not block. */
  public static class Listener {
    /** An exception leaves the method that took the task. */
    public void refused(Object thrown, Object pool, @Nullable Object task) {}

    /** Ends the run that a hook returned the token for. */
    public void ended(@Nullable Object token) {}

    /** The running task has failed, and a handler or a log gets the exception. */
    public void caught(@Nullable Object thrown) {}

    /** Returns a ticket, as {@link PoolHooks#submitting} does. */
    public @Nullable Object jobQueueing(Object pool, @Nullable Object job) {
      return null;
    }

    public @Nullable Object jobStarting(Object pool, @Nullable Object job) {
      return null;
    }

    /** A thread of Jetty is about to run what it has just selected. */
    public @Nullable Object jobBypassing(@Nullable Object job) {
      return null;
    }

    public void jobDiscarded(@Nullable Object job, Object pool) {}

    public void betweenJobs() {}

    public @Nullable Object threadAssigned(
        Object thread, Object pool, Object task, @Nullable Object ticket) {
      return null;
    }

    public void threadRefused(@Nullable Object token) {}

    /** The thread has come to the task that it was made for. */
    public @Nullable Object threadRunning() {
      return null;
    }

    /** For every FutureTask: that of a thread-per-task executor has no other start. */
    public @Nullable Object futureRunning(Object future) {
      return null;
    }

    public void decorated(@Nullable Object wrapper, @Nullable Object task) {}

    public void cancelling(Object future) {}

    /** Returns a token for {@link FutureHooks#failed}. Readers will come by the exception. */
    public @Nullable Object failing(@Nullable Object thrown) {
      return null;
    }

    public void read(@Nullable Object thrownOrHolder) {}
  }
}
