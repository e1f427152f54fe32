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
      listener.getting(threadLocal, hash);
    } catch (Throwable e) {
      HookErrors.count(e);
    }
  }

  public static void setting(Object threadLocal, int hash) {
    try {
      listener.setting(threadLocal, hash);
    } catch (Throwable e) {
      HookErrors.count(e);
    }
  }

  public static void initialized(Object threadLocal, int hash) {
    try {
      listener.initialized(threadLocal, hash);
    } catch (Throwable e) {
      HookErrors.count(e);
    }
  }

  /** What the hooks mean. Each runs on an application thread and must not block. */
  public static class Listener {
    public void getting(Object threadLocal, int hash) {}

    public void setting(Object threadLocal, int hash) {}

    public void initialized(Object threadLocal, int hash) {}
  }
}
