package io.poolscope.model;

import org.jspecify.annotations.Nullable;

/** Who was refused lately. Under caller-runs this thread ran the task itself. */
public final class RejectionSite {
  public final String thread;
  public final String task;
  public final @Nullable String submittedAt;

  public final boolean afterShutdown;

  public RejectionSite(
      String thread, String task, @Nullable String submittedAt, boolean afterShutdown) {
    this.afterShutdown = afterShutdown;
    this.thread = thread;
    this.task = task;
    this.submittedAt = submittedAt;
  }
}
