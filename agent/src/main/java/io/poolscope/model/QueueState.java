package io.poolscope.model;

import org.jspecify.annotations.Nullable;

/** A pool's queue. */
public final class QueueState {
  public final @Nullable String type;
  public final @Nullable Integer size;

  /** The tasks that could start now. Below size only in a scheduler. */
  public final @Nullable Integer due;

  /** Cancelled tasks that still hold a slot, or null where they were not counted. */
  public final @Nullable Integer cancelled;

  /** The longest the queue was seen to be. */
  public final @Nullable Integer largest;

  /** Set while a shrink waits for the queue to drain. */
  public final @Nullable Integer requestedCapacity;

  public QueueState(
      @Nullable String type,
      @Nullable Integer size,
      @Nullable Integer due,
      @Nullable Integer cancelled,
      @Nullable Integer largest,
      @Nullable Integer requestedCapacity) {
    this.type = type;
    this.size = size;
    this.due = due;
    this.cancelled = cancelled;
    this.largest = largest;
    this.requestedCapacity = requestedCapacity;
  }
}
