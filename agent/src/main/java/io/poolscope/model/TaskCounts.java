package io.poolscope.model;

import org.jspecify.annotations.Nullable;

/** Exact counts since the agent first saw the pool. None but unaccounted ever falls. */
public final class TaskCounts {
  /** Every attempt, rejected ones too. */
  public final long submitted;

  /** What a worker finished, failed ones too. */
  public final long completed;

  public final long failed;
  public final long rejected;

  /** What left the queue unrun. */
  public final long removed;

  /** What did not balance when the pool was last at rest; null for a task type. */
  public final @Nullable Long unaccounted;

  public TaskCounts(
      long submitted,
      long completed,
      long failed,
      long rejected,
      long removed,
      @Nullable Long unaccounted) {
    this.submitted = submitted;
    this.completed = completed;
    this.failed = failed;
    this.rejected = rejected;
    this.removed = removed;
    this.unaccounted = unaccounted;
  }
}
