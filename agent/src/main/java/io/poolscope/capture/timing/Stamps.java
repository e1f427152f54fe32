package io.poolscope.capture.timing;

/**
 * The stamps of one queue's tasks. A wait that cannot be paired with its submission goes
 * unmeasured. A receipt from 0 up stands for a stamp that is listed.
 */
public interface Stamps {
  /** Woven code starts with this receipt. */
  long NO_RECEIPT = -1;

  /** The time was taken, and the stamp was not kept. */
  long UNLISTED = -2;

  /**
   * Receipts from here down are for a task that gets its stamp only once the queue has taken it.
   */
  long DEFERRED = -3;

  /** Before the offer, since a worker may have finished the task when that returns. */
  long add(Object task, long stamp);

  /** A deferred receipt if the task will most likely be rejected, or else none. */
  default long deferIfFull() {
    return NO_RECEIPT;
  }

  default void addDeferred(Object task, long stamp, long receipt) {}

  /** The queue has taken or refused a task whose stamp is listed. */
  void offered(boolean accepted, Object task, long receipt);

  /** A worker was wanted for a task that the queue had refused. */
  default void noteRejecting(boolean rejecting) {}

  /** A submission that is not timed. */
  default void skip(Object task, int type) {}

  /**
   * For every task that leaves by the head of the queue. Returns its stamp, or {@link Stamp#NONE}.
   */
  long claim(Object task, boolean isOnlyWorker);

  /** For every task that is seen to leave otherwise. */
  void remove(Object task);

  /** Whether a worker that asks now gets a task at once. */
  default boolean hasTaskReady() {
    return false;
  }

  /** The longest that the queue was when a stamp was added. */
  default int longestQueue() {
    return 0;
  }

  /** The queue was empty at that time, so older stamps are of tasks that left unseen. */
  void dropOlderThan(long nanos);

  /** Once a second. Afterwards no task that has a stamp by now is held strongly. */
  default void releaseTasks() {}

  /** Drops every stamp, and gives the memory back. */
  void close();
}
