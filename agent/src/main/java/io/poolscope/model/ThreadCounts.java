package io.poolscope.model;

import org.jspecify.annotations.Nullable;

/** A pool's threads. */
public final class ThreadCounts {
  public final @Nullable Integer size;
  public final @Nullable Integer active;
  public final @Nullable Integer largest;

  /** The most threads the pool can really reach. */
  public final @Nullable Integer ceiling;

  public final @Nullable Long started;
  public final @Nullable Long ended;

  public ThreadCounts(
      @Nullable Integer size,
      @Nullable Integer active,
      @Nullable Integer largest,
      @Nullable Integer ceiling,
      @Nullable Long started,
      @Nullable Long ended) {
    this.size = size;
    this.active = active;
    this.largest = largest;
    this.ceiling = ceiling;
    this.started = started;
    this.ended = ended;
  }

  public @Nullable Double activity() {
    return active == null || ceiling == null || ceiling == 0
        ? null
        : Double.valueOf((double) active / ceiling);
  }
}
