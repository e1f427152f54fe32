package io.poolscope.bootstrap;

import org.jspecify.annotations.Nullable;

/** A pool begins or stops to take tasks, or is given one. */
public class SubmissionHooks {
  private static volatile SubmissionHooks receiver = new SubmissionHooks();

  /** A plain instance switches these hooks off and lets go of the agent. */
  public static void listen(SubmissionHooks next) {
    receiver = next;
  }

  static SubmissionHooks receiver() {
    return receiver;
  }

  public void created(Object pool) {}

  public void shuttingDown(Object pool) {}

  /** Apart, or the JIT would spend its budget for the caller's whole proxy chain on it. */
  @OutOfLine
  public void wrapped(@Nullable Object wrapper, @Nullable Object task) {}

  /** Returns a ticket if the wait is to be timed. The next four events get it back. */
  public @Nullable Object submitted(@Nullable Object task, Object pool) {
    return null;
  }

  /** Returns a receipt for the stamp. Before the first, the receipt is -1. */
  public long offering(Object task, @UnlessNull Object ticket, long receipt) {
    return -1;
  }

  public void offered(boolean accepted, Object task, @UnlessNull Object ticket, long receipt) {}

  /** The task is about to become the first task of a new worker. Returns a new receipt. */
  public long handing(Object task, @Nullable Object ticket, long receipt) {
    return -1;
  }

  public void handed(
      boolean accepted, Object pool, boolean core, @Nullable Object ticket, long receipt) {}
}
