package io.poolscope.model;

import org.jspecify.annotations.Nullable;

/** A part of the time that workers spend on tasks. */
public final class TimeShare {
  public final Cause cause;
  public final @Nullable String library;
  public final @Nullable String frame;

  /** From 0 to 1. */
  public final double share;

  public TimeShare(Cause cause, @Nullable String library, @Nullable String frame, double share) {
    this.cause = cause;
    this.library = library;
    this.frame = frame;
    this.share = share;
  }
}
