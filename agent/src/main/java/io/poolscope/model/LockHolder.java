package io.poolscope.model;

import org.jspecify.annotations.Nullable;

/** A lock that a worker waits for, and the thread that has it. */
public final class LockHolder {

  /** Its class and identity hash. */
  public final String lock;

  public final long threadId;
  public final String thread;

  /** Null where it had let go before its stack was read. */
  public final @Nullable Activity activity;

  public LockHolder(String lock, long threadId, String thread, @Nullable Activity activity) {
    this.lock = lock;
    this.threadId = threadId;
    this.thread = thread;
    this.activity = activity;
  }
}
