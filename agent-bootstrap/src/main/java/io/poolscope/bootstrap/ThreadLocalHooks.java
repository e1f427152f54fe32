package io.poolscope.bootstrap;

/** Called from the woven ThreadLocal. The hash is its own, which no two share. */
public final class ThreadLocalHooks {
  private static volatile Listener listener = new Listener();

  private ThreadLocalHooks() {}

  /** A plain {@link Listener} switches the hooks off and lets go of the agent. */
  public static void listen(Listener next) {
    listener = next;
  }

  public static void getting(Object threadLocal, int hash) {
    try {
      if (listener.mayWatchGets()) {
        touching(threadLocal, hash, false);
      }
    } catch (Throwable e) {
      HookErrors.count(e);
    }
  }

  public static void setting(Object threadLocal, int hash) {
    try {
      if (listener.mayWatchSets()) {
        touching(threadLocal, hash, true);
      }
    } catch (Throwable e) {
      HookErrors.count(e);
    }
  }

  /** Apart, since get and set are compiled into hundreds of the application's methods. */
  @OutOfLine
  private static void touching(Object threadLocal, int hash, boolean isSet) {
    listener.touching(threadLocal, hash, isSet);
  }

  @OutOfLine
  public static void initialized(Object threadLocal, int hash) {
    try {
      listener.initialized(threadLocal, hash);
    } catch (Throwable e) {
      HookErrors.count(e);
    }
  }

  /** What the hooks mean. Each runs on an application thread and must not block. */
  public static class Listener {
    public boolean mayWatchGets() {
      return false;
    }

    public boolean mayWatchSets() {
      return false;
    }

    /** Before a get or set that may be watched. */
    public void touching(Object threadLocal, int hash, boolean isSet) {}

    public void initialized(Object threadLocal, int hash) {}
  }
}
