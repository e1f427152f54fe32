package io.poolscope.bootstrap;

import org.jspecify.annotations.Nullable;

/** Called from woven pools. Nothing is ever thrown back into them. */
public final class PoolHooks {
  private static volatile Listener listener = new Listener();

  private PoolHooks() {}

  /** A plain {@link Listener} switches the hooks off and lets go of the agent. */
  public static void listen(Listener next) {
    listener = next;
  }

  public static void created(Object pool) {
    try {
      listener.created(pool);
    } catch (Throwable e) {
      HookErrors.count(e);
    }
  }

  public static void shuttingDown(Object pool) {
    try {
      listener.shuttingDown(pool);
    } catch (Throwable e) {
      HookErrors.count(e);
    }
  }

  public static @Nullable Object submitting(Object pool, @Nullable Object task) {
    try {
      return listener.submitting(pool, task);
    } catch (Throwable e) {
      HookErrors.count(e);
      return null;
    }
  }

  public static void offering(@Nullable Object ticket) {
    try {
      if (ticket != null) {
        listener.offering(ticket);
      }
    } catch (Throwable e) {
      HookErrors.count(e);
    }
  }

  public static void offered(boolean accepted, @Nullable Object ticket) {
    try {
      if (ticket != null) {
        listener.offered(accepted, ticket);
      }
    } catch (Throwable e) {
      HookErrors.count(e);
    }
  }

  public static void handing(@Nullable Object ticket) {
    try {
      listener.handing(ticket);
    } catch (Throwable e) {
      HookErrors.count(e);
    }
  }

  public static void handed(boolean accepted, Object pool, boolean core, @Nullable Object ticket) {
    try {
      listener.handed(accepted, pool, core, ticket);
    } catch (Throwable e) {
      HookErrors.count(e);
    }
  }

  public static void scheduling(Object task, Object pool) {
    try {
      listener.scheduling(task, pool);
    } catch (Throwable e) {
      HookErrors.count(e);
    }
  }

  public static void rejected(Object pool, Object task) {
    try {
      listener.rejected(pool, task);
    } catch (Throwable e) {
      HookErrors.count(e);
    }
  }

  public static void removed(boolean found, Object pool, @Nullable Object task) {
    try {
      listener.removed(found, pool, task);
    } catch (Throwable e) {
      HookErrors.count(e);
    }
  }

  public static @Nullable Object withdrawing(Object pool, Object task) {
    try {
      return listener.withdrawing(pool, task);
    } catch (Throwable e) {
      HookErrors.count(e);
      return null;
    }
  }

  public static void withdrawn(boolean found, @Nullable Object token) {
    try {
      listener.withdrawn(found, token);
    } catch (Throwable e) {
      HookErrors.count(e);
    }
  }

  public static void drained(Object tasks, Object pool) {
    try {
      listener.drained(tasks, pool);
    } catch (Throwable e) {
      HookErrors.count(e);
    }
  }

  public static void evicted(@Nullable Object task, Object pool) {
    try {
      listener.evicted(task, pool);
    } catch (Throwable e) {
      HookErrors.count(e);
    }
  }

  public static @Nullable Object callerRuns(Object pool, Object task) {
    try {
      return listener.callerRuns(pool, task);
    } catch (Throwable e) {
      HookErrors.count(e);
      return null;
    }
  }

  public static void callerRan(@Nullable Object token) {
    try {
      listener.callerRan(token);
    } catch (Throwable e) {
      HookErrors.count(e);
    }
  }

  public static void workerStarted(Object pool, @Nullable Object firstTask) {
    try {
      listener.workerStarted(pool, firstTask);
    } catch (Throwable e) {
      HookErrors.count(e);
    }
  }

  public static void taken(@Nullable Object task, Object pool) {
    try {
      listener.taken(task, pool);
    } catch (Throwable e) {
      HookErrors.count(e);
    }
  }

  public static void running(Object pool, @Nullable Object task) {
    try {
      listener.running(pool, task);
    } catch (Throwable e) {
      HookErrors.count(e);
    }
  }

  public static void threw(@Nullable Throwable thrown) {
    try {
      if (thrown != null) {
        listener.threw(thrown);
      }
    } catch (Throwable e) {
      HookErrors.count(e);
    }
  }

  public static void idle(Object pool) {
    try {
      listener.idle(pool);
    } catch (Throwable e) {
      HookErrors.count(e);
    }
  }

  public static void workerEnded() {
    try {
      listener.workerEnded();
    } catch (Throwable e) {
      HookErrors.count(e);
    }
  }

  /** What the hooks mean. Each runs on an application thread and must not block. */
  public static class Listener {
    public void created(Object pool) {}

    public void shuttingDown(Object pool) {}

    /** Returns a ticket if the wait is to be timed; the next four hooks get it back. */
    public @Nullable Object submitting(Object pool, @Nullable Object task) {
      return null;
    }

    public void offering(@Nullable Object ticket) {}

    public void offered(boolean accepted, @Nullable Object ticket) {}

    /** The task is about to become the first task of a new worker. */
    public void handing(@Nullable Object ticket) {}

    public void handed(boolean accepted, Object pool, boolean core, @Nullable Object ticket) {}

    public void scheduling(Object task, Object pool) {}

    public void rejected(Object pool, Object task) {}

    public void removed(boolean found, Object pool, @Nullable Object task) {}

    /** A submission that raced with a shutdown is about to be removed and then rejected. */
    public @Nullable Object withdrawing(Object pool, Object task) {
      return null;
    }

    public void withdrawn(boolean found, @Nullable Object token) {}

    /** The collection of tasks is all that the queue held. */
    public void drained(Object tasks, Object pool) {}

    /** Discard-oldest took the head of the queue. */
    public void evicted(@Nullable Object task, Object pool) {}

    public @Nullable Object callerRuns(Object pool, Object task) {
      return null;
    }

    public void callerRan(@Nullable Object token) {}

    public void workerStarted(Object pool, @Nullable Object firstTask) {}

    public void taken(@Nullable Object task, Object pool) {}

    /** Stands in for {@link #taken} in a worker that parked before the attach. */
    public void running(Object pool, @Nullable Object task) {}

    public void threw(@Nullable Throwable thrown) {}

    public void idle(Object pool) {}

    public void workerEnded() {}
  }
}
