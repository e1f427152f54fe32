package io.poolscope.aggregate;

/** Task counts that are being added up. */
class TaskTally {
  long submitted;
  long completed;
  long failed;
  long rejected;
  long removed;

  final void add(
      long moreSubmitted,
      long moreCompleted,
      long moreFailed,
      long moreRejected,
      long moreRemoved) {
    submitted += moreSubmitted;
    completed += moreCompleted;
    failed += moreFailed;
    rejected += moreRejected;
    removed += moreRemoved;
  }
}
