package io.poolscope.model;

import org.jspecify.annotations.Nullable;

/** The pool objects behind one row. */
public final class Instances {
  /** All that were ever summed into the row. */
  public final int created;

  public final int running;

  /** Shut down and not yet terminated. */
  public final int stopping;

  /** Collected as garbage without a shutdown. */
  public final int abandoned;

  /** Running, with no task submitted or finished for 5 s. */
  public final int idle;

  /** How long the oldest stopping one has been seen so. */
  public final @Nullable Long stoppingMillis;

  public Instances(
      int created,
      int running,
      int stopping,
      int abandoned,
      int idle,
      @Nullable Long stoppingMillis) {
    this.created = created;
    this.running = running;
    this.stopping = stopping;
    this.abandoned = abandoned;
    this.idle = idle;
    this.stoppingMillis = stoppingMillis;
  }
}
