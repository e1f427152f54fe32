package io.poolscope.model;

import org.jspecify.annotations.Nullable;

/** The one thread that another waits for. */
public final class AwaitedThread {
  /** Why it is waited for. */
  public enum Role {
    HOLDS_LOCK,
    RUNS_TASK,
    CONSUMES_QUEUE
  }

  /** Whether it can still end the wait. */
  public enum Presence {
    AT_WORK,
    IDLE,
    DEAD
  }

  public final Role role;

  /** The class and identity hash of the lock, or of whatever else the waiter is parked on. */
  public final String lock;

  public final long threadId;
  public final String thread;
  public final Presence presence;

  /** Null unless it was caught at work. */
  public final @Nullable Activity activity;

  /** The one that it waits for in turn. */
  public final @Nullable AwaitedThread next;

  public AwaitedThread(
      Role role,
      String lock,
      long threadId,
      String thread,
      Presence presence,
      @Nullable Activity activity,
      @Nullable AwaitedThread next) {
    this.role = role;
    this.lock = lock;
    this.threadId = threadId;
    this.thread = thread;
    this.presence = presence;
    this.activity = activity;
    this.next = next;
  }

  /** Null unless it holds a lock. */
  public static @Nullable AwaitedThread ifHolder(@Nullable AwaitedThread thread) {
    return thread != null && thread.role == Role.HOLDS_LOCK ? thread : null;
  }

  /** False where it had let go before its stack was read. */
  public boolean wasCaught() {
    return activity != null || presence != Presence.AT_WORK;
  }
}
