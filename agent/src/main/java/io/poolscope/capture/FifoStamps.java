package io.poolscope.capture;

import io.poolscope.gauge.Queues;
import java.lang.ref.WeakReference;
import java.lang.reflect.Field;
import java.util.Collection;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicLongArray;
import org.jspecify.annotations.Nullable;

/**
 * Stamps in queue order, so that a worker only has to look at the first.
 *
 * <p>One object can be in the queue many times, and only some of those are stamped. So a stamp also
 * knows its position: how many tasks will have left before its own. Submitters and workers race
 * around that number by a few places, so a stamp is accepted early only as far as no unstamped
 * submission could be taken for its own.
 */
final class FifoStamps implements Stamps {
  private static final int SLACK = 64;

  /** In a shorter queue a worker could take the task before its deferred stamp is listed. */
  private static final int MIN_DEFERRED_DEPTH = 16;

  private static final int NOT_REJECTING = -1;
  private static final int LEFT = 7;
  private static final int REMOVED = 0;

  /** No stamp is due before this position. Workers raise it, and submitters take it back to 0. */
  private static final int QUIET_UNTIL = 8;

  private final PoolCapture pool;
  private final WeakReference<Collection<?>> queue;
  private final int fullDepth;
  private final @Nullable Field sizeField;
  private volatile StampList pending = new StampList();

  // Padded like a lane's counters: every worker writes LEFT.
  private final AtomicLongArray counters = new AtomicLongArray(16);

  // Racy: a stale one only narrows the slack, or costs some samples.
  private @Nullable Stamp last;

  // Racy too: a wrong one lists a stamp later than need be, or in vain.
  private int rejectingDepth = NOT_REJECTING;

  FifoStamps(PoolCapture pool, Collection<?> queue, int fullDepth) {
    this.pool = pool;
    this.queue = new WeakReference<>(queue);
    this.sizeField = Queues.sizeField(queue);
    this.fullDepth = fullDepth;
  }

  @Override
  public void add(Stamp stamp, Object task) {
    long left = counters.get(LEFT);
    int size = size();
    pool.noteQueueLength(size);
    stamp.depth = size;
    list(stamp, task, left, size);
  }

  @Override
  public void noteRejected(Stamp stamp) {
    if (stamp.depth >= MIN_DEFERRED_DEPTH) {
      rejectingDepth = stamp.depth;
    }
  }

  @Override
  public void noteRoom() {
    rejectingDepth = NOT_REJECTING;
  }

  @Override
  public boolean looksFull() {
    return rejectingDepth != NOT_REJECTING && size() >= rejectingDepth;
  }

  @Override
  public void addQueued(Stamp stamp, Object task) {
    long left = counters.get(LEFT);
    list(stamp, task, left, Math.max(0, size() - 1));
  }

  private int size() {
    Collection<?> tasks = queue.get();
    return tasks == null ? 0 : Queues.size(tasks, sizeField);
  }

  private void list(Stamp stamp, Object task, long left, int size) {
    Stamp before = last;
    boolean beforeIsQueued = before != null && before.queued;
    long position = left + size;
    if (before != null
        && beforeIsQueued
        && position <= before.position
        && tasksLeftUnseen(before, size)) {
      pending = new StampList();
      before = null;
    }
    if (!stamp.survivesDepth(size, fullDepth)) {
      return;
    }
    stamp.position = position;
    long slack = stamp.shift == 0 ? 4 * SLACK : 16 + size / SLACK;
    stamp.latest = position - counters.get(REMOVED) + slack;
    if (task instanceof FutureTask) {
      stamp.earliest = position - (stamp.shift == 0 ? SLACK : 4);
    } else if (stamp.shift == 0 && before != null && position <= before.position + 3) {
      stamp.earliest = Math.max(Math.min(before.earliest, position), position - SLACK);
    } else {
      stamp.earliest = position - Math.min(8, size / SLACK);
    }
    stamp.listed = true;
    last = stamp;
    pending.add(stamp);
    if (stamp.earliest < counters.get(QUIET_UNTIL)) {
      counters.set(QUIET_UNTIL, 0);
    }
  }

  /** Positions only rise, but for tasks that an idle worker has taken and not yet counted. */
  private boolean tasksLeftUnseen(Stamp before, int size) {
    long missing = before.position + 1 - size - counters.get(LEFT);
    return missing > 0
        && !pool.mayHaveIdleWorkers(missing)
        && before.position + 1 - size > counters.get(LEFT);
  }

  @Override
  public void withdraw(Stamp stamp) {

    if (stamp.listed) {
      pending.takeNew(stamp);
    }
  }

  @Override
  public @Nullable Stamp claim(Object task) {
    long position = countLeft();
    return position < counters.get(QUIET_UNTIL) ? null : claim(task, position);
  }

  private @Nullable Stamp claim(Object task, long position) {
    StampList stamps = pending;
    Stamp first = stamps.first();
    if (first == null || position < first.earliest) {
      counters.set(QUIET_UNTIL, first == null ? Long.MAX_VALUE : first.earliest);
      // A submitter that has come in between did not see the new value.
      if (pending.first() != first) {
        counters.set(QUIET_UNTIL, 0);
      }
      return null;
    }
    if (first.get() != task) {
      // Sampled stamps lie far apart, so no other is due before the first.
      return first.shift > 0 && position < first.position ? null : search(task, position);
    }
    return position <= first.latest && stamps.takeOld(first) ? first : search(task, position);
  }

  /**
   * A lone worker needs no atomic instruction. A count lost as a second one starts moves a few
   * stamps by a place.
   */
  private long countLeft() {
    if (pool.liveWorkers.get() != 1) {
      return counters.getAndIncrement(LEFT);
    }
    long position = counters.get(LEFT);
    counters.lazySet(LEFT, position + 1);
    return position;
  }

  private @Nullable Stamp search(Object task, long position) {
    long taken = position - counters.get(REMOVED);
    int passed = 0;
    StampList stamps = pending;
    for (Stamp stamp : stamps) {
      if (position < stamp.earliest || passed > StampList.REACH) {
        break;
      }
      if (taken > stamp.latest || stamp.isDead()) {
        stamps.takeOld(stamp);
      } else if (stamp.get() == task && stamps.takeOld(stamp)) {
        return stamp;
      } else {
        passed++;
      }
    }
    return null;
  }

  @Override
  public void remove(Object task) {
    counters.incrementAndGet(REMOVED);
    counters.incrementAndGet(LEFT);
    // A future is never queued again, so its stamp can wait to be found dead. One that lies too
    // deep to be found is passed once its position is.
    if (!(task instanceof FutureTask)) {
      pending.takeOf(task);
    }
  }

  @Override
  public void dropOlderThan(long nanos) {
    pending.dropOlderThan(nanos);
  }
}
