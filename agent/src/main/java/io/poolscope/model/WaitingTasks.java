package io.poolscope.model;

import io.poolscope.model.PoolKind.Trait;
import java.util.Arrays;
import java.util.List;

/**
 * How long the tasks in a queue have waited at least. It follows from the counts alone, for a queue
 * of any order: what was queued some seconds ago, less all that has left since, is still there.
 */
public final class WaitingTasks {
  public static final WaitingTasks NONE = new WaitingTasks(new int[0], false);

  private static final int STALLED_SECONDS = 3;

  /** At each index, how many have waited a second longer than that index, or more. */
  private final int[] olderThan;

  /** No task has left the queue for some seconds. */
  public final boolean stalled;

  private WaitingTasks(int[] olderThan, boolean stalled) {
    this.olderThan = olderThan;
    this.stalled = stalled;
  }

  /** The tasks that could start now and that somebody still wants. */
  public static int count(PoolKind kind, QueueState queue) {
    int due = queue.due == null ? 0 : queue.due;
    if (due == 0 || kind.has(Trait.DELAYS_TASKS)) {
      return due;
    }
    // A plain pool on a delay queue does not say which of its tasks are due.
    return "DelayQueue".equals(queue.type)
        ? 0
        : Math.max(0, due - (queue.cancelled == null ? 0 : queue.cancelled));
  }

  public static WaitingTasks of(
      PoolKind kind, QueueState queue, List<WorkerSnapshot> workers, History history) {
    int left = count(kind, queue);
    // Forked tasks leave uncounted, so nothing is known while a worker may be taking those.
    if (left == 0
        || history.isEmpty()
        || (kind.has(Trait.RUNS_FORKED_TASKS)
            && !workers.stream().allMatch(worker -> worker.busy))) {
      return NONE;
    }
    int[] older = new int[history.size() - 1];
    HistoryPoint newest = history.get(older.length);
    double gone = 0;
    int seconds = 0;
    int stillSeconds = 0;
    for (; seconds < older.length; seconds++) {
      HistoryPoint later = history.get(older.length - seconds);
      HistoryPoint then = history.get(older.length - seconds - 1);
      gone += later.completed + later.removed;
      left =
          (int)
              Math.min(
                  left, Math.round(then.queued - gone - Math.max(0, newest.active - then.active)));
      if (left <= 0) {
        break;
      }
      older[seconds] = left;
      stillSeconds += gone == 0 ? 1 : 0;
    }
    return seconds == 0
        ? NONE
        : new WaitingTasks(Arrays.copyOf(older, seconds), stillSeconds >= STALLED_SECONDS);
  }

  public int oldestSeconds() {
    return olderThan.length;
  }

  /** Those known to have waited this many seconds, from 1, and no more. */
  public int aged(int seconds) {
    return olderThan[seconds - 1] - (seconds < olderThan.length ? olderThan[seconds] : 0);
  }
}
