package io.poolscope.bootstrap;

import org.jspecify.annotations.Nullable;

/**
 * Events that one kind of pool looks at itself before it passes them on. Woven code gives the
 * kind's number, and null for an argument that the kind has no use for.
 */
public class KindHooks {
  private static final KindHooks NONE = new KindHooks();

  private static volatile KindHooks[] receivers = {};

  /**
   * Each kind's receiver, by its number. With none, these hooks are off and let go of the agent.
   */
  public static void listen(KindHooks... next) {
    receivers = next;
  }

  static KindHooks receiver(int kind) {
    KindHooks[] current = receivers;
    return kind < current.length ? current[kind] : NONE;
  }

  public void created(Object pool, Object threadFactory) {}

  public void shuttingDown(Object pool, Object threadFactory) {}

  /** The pool has cancelled what was queued. */
  public void stopped() {}

  public void cancelling(Object future) {}

  /**
   * Returns a token for the next two events, or the ticket of {@link SubmissionHooks#submitted}.
   */
  public @Nullable Object submitted(
      @Nullable Object task, Object pool, @Nullable Object threadFactory) {
    return null;
  }

  /** A thread has been made for the task. Returns a new token. */
  public @Nullable Object assigned(
      Object thread, Object pool, Object task, @Nullable Object token) {
    return null;
  }

  /** An exception leaves the method that was given the task. */
  public void refused(Object thrown, Object pool, @Nullable Object task, @Nullable Object token) {}

  public void removed(@Nullable Object task, Object pool) {}

  /** Returns a token for {@link RunHooks#ended}. */
  public @Nullable Object started(@Nullable Object task, @Nullable Object pool) {
    return null;
  }

  public void failing(Object task, @Nullable Throwable thrown) {}

  /** Somebody asks for the exception that this is, or holds. */
  public void read(@Nullable Object failure) {}

  /** The address is an InetAddress, or else a SocketAddress, which has its own port. */
  public void usingSocket(@Nullable Object address, int port) {}

  public void workerStarted(Object pool, Object threadFactory) {}

  public void betweenTasks(Object threadFactory) {}

  /** The thread may be one that failed to start. */
  public void workerEnded(@Nullable Object thread, Object threadFactory) {}

  /**
   * The current thread begins what a test framework describes with this object. Returns a token.
   */
  public @Nullable Object testStarted(Object description) {
    return null;
  }

  public void testEnded(@Nullable Object token) {}

  public void threadStarting(Object thread) {}
}
