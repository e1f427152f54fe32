package io.poolscope.kind.forkjoin;

import io.poolscope.capture.PoolCapture;
import io.poolscope.capture.TaskTypeCounters;
import io.poolscope.capture.timing.Stamp;
import io.poolscope.jvm.WeakTable;
import io.poolscope.memory.Store;
import java.util.concurrent.CountedCompleter;
import java.util.concurrent.ForkJoinTask;
import java.util.concurrent.RecursiveAction;
import java.util.concurrent.RecursiveTask;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * The tasks that were submitted to a fork-join pool and have not started. That is all that tells
 * them from forked tasks, which are not counted and must cost nothing.
 */
final class ForkJoinSubmissions {
  private static final int MAX_LISTED =
      (int) Math.max(4096, Math.min(262_144, Runtime.getRuntime().maxMemory() >> 12));

  /** Each task type may list this many more, so that one pool's backlog does not blind the rest. */
  private static final int ALWAYS_LISTED = 256;

  private static final int SUBMISSION_BYTES = 80;

  private final WeakTable<Submission> listed =
      new WeakTable<>(16_384, Store.SUBMITTED_TASKS, SUBMISSION_BYTES);

  /** How many of them are of a class that forks. While none is, such a task needs no look-up. */
  private final AtomicInteger forking = new AtomicInteger();

  /** Submissions past the limit. Their types count them, and any worker may claim one. */
  private final AtomicLong unlisted = new AtomicLong();

  static final class Submission extends WeakTable.Entry {
    final TaskTypeCounters type;
    final long stamp;
    private final boolean forks;
    private boolean isListed;

    /** It was found in a queue, from which a worker may just have taken it unseen. */
    private boolean isOlderThanAgent;

    Submission(Object task, TaskTypeCounters type, long stamp) {
      super(task);

      this.type = type;
      this.stamp = stamp;
      this.forks = forks(task);
    }
  }

  void add(Object task, Submission submission) {
    boolean room = listed.size() < MAX_LISTED || submission.type.listed() < ALWAYS_LISTED;
    // The task is not in its queue yet, so no worker can be quicker than the count.
    if (room && listed.add(task, submission)) {
      submission.isListed = true;
      count(submission, 1);
    } else if (!submission.forks) {
      submission.type.countUnlisted();
      unlisted.incrementAndGet();
    }
  }

  void addOlder(Object task, TaskTypeCounters type) {
    if (!forks(task) && listed.size() < MAX_LISTED && listed.find(task) == null) {
      Submission submission = new Submission(task, type, Stamp.NONE);
      submission.isOlderThanAgent = true;
      add(task, submission);
    }
  }

  void withdraw(Submission submission) {
    if (submission.isListed) {
      remove(submission);
    } else if (!submission.forks) {
      claimUnlisted(submission.type);
    }
  }

  boolean mayHold(Object task) {
    return forks(task) ? forking.get() > 0 : listed.size() > 0 || unlisted.get() > 0;
  }

  @Nullable Submission take(Object task) {
    Submission submission = listed.take(task);
    if (submission != null) {
      count(submission, -1);
    }
    return submission;
  }

  /** For a task that is not listed and that a worker of this pool is about to run. */
  @Nullable Submission takeUnlisted(Object task, PoolCapture pool) {
    if (unlisted.get() == 0 || forks(task)) {
      return null;
    }
    TaskTypeCounters type = pool.types.ofTask(task);
    return claimUnlisted(type) ? new Submission(task, type, Stamp.NONE) : null;
  }

  /** Counts out the tasks that were cancelled, or taken from their queue and dropped. */
  void sweep() {
    listed.sweep(
        submission -> {
          Object task = submission.get();
          if ((task == null || ((ForkJoinTask<?>) task).isDone())
              && remove(submission)
              && !submission.isOlderThanAgent) {
            submission.type.countRemoved();
          }
          return false;
        });
  }

  private boolean remove(Submission submission) {
    boolean removed = listed.remove(submission);
    if (removed) {
      count(submission, -1);
    }
    return removed;
  }

  private void count(Submission submission, int change) {
    submission.type.countListed(change);
    if (submission.forks) {
      forking.addAndGet(change);
    }
  }

  private boolean claimUnlisted(TaskTypeCounters type) {
    boolean claimed = type.claimUnlisted();
    if (claimed) {
      unlisted.decrementAndGet();
    }
    return claimed;
  }

  private static boolean forks(Object task) {
    return task instanceof CountedCompleter
        || task instanceof RecursiveTask
        || task instanceof RecursiveAction;
  }
}
