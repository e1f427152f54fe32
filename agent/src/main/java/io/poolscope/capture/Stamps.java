package io.poolscope.capture;

import org.jspecify.annotations.Nullable;

/**
 * The stamps of one queue's tasks. A wait that cannot be paired with its submission goes
 * unmeasured.
 */
public interface Stamps {
  /** Before the offer, since a worker may have finished the task when that returns. */
  void add(Stamp stamp, Object task);

  /** The pool has rejected this stamp's task. */
  default void noteRejected(Stamp stamp) {}

  /** The pool has taken a task that it was expected to reject. */
  default void noteRoom() {}

  /** Whether the next task will most likely be rejected too. */
  default boolean looksFull() {
    return false;
  }

  /** For a task that got into the queue though that looked full. */
  default void addQueued(Stamp stamp, Object task) {}

  /** The offer was refused. */
  void withdraw(Stamp stamp);

  /** A submission that is not timed. */
  default void skip(TaskTypeCounters lane, Object task) {}

  /** For every task that leaves by the head of the queue. */
  @Nullable Stamp claim(Object task);

  /** For every task that is seen to leave otherwise. */
  void remove(Object task);

  /** The queue was empty at that time, so older stamps are of tasks that left unseen. */
  void dropOlderThan(long nanos);
}
