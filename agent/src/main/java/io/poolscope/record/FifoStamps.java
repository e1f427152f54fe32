package io.poolscope.record;

import io.poolscope.pool.Queues;
import java.lang.ref.WeakReference;
import java.util.Collection;
import java.util.concurrent.ConcurrentLinkedQueue;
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
  private static final int LEFT = 7;
  private static final int REMOVED = 0;

  /** No stamp is due before this position. Workers raise it, and submitters take it back to 0. */
  private static final int QUIET_UNTIL = 8;

  private final PoolRecord pool;
  private final WeakReference<Collection<?>> queue;
  private final int fullDepth;
  private final ConcurrentLinkedQueue<Stamp> pending = new ConcurrentLinkedQueue<>();

  // Padded like a lane's counters: every worker writes LEFT.
  private final AtomicLongArray counters = new AtomicLongArray(16);

  // Racy: a stale one only narrows the slack, or costs some samples.
  private @Nullable Stamp last;

  FifoStamps(PoolRecord pool, Collection<?> queue, int fullDepth) {
    this.pool = pool;
    this.queue = new WeakReference<>(queue);
    this.fullDepth = fullDepth;
  }

  @Override
  public void add(Stamp stamp, Object task) {
    Stamp before = last;
    boolean beforeIsQueued = before != null && before.queued;
    long left = counters.get(LEFT);
    Collection<?> tasks = queue.get();
    int size = tasks == null ? 0 : Queues.size(tasks);
    pool.noteQueueLength(size);
    long position = left + size;
    if (before != null
        && beforeIsQueued
        && position <= before.position
        && tasksLeftUnseen(before, size)) {
      pending.clear();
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
        && !pool.hasIdleWorkers(missing)
        && before.position + 1 - size > counters.get(LEFT);
  }

  @Override
  public void withdraw(Stamp stamp) {
    pending.remove(stamp);
  }

  @Override
  public @Nullable Stamp claim(Object task) {
    long position = countLeft();
    return position < counters.get(QUIET_UNTIL) ? null : claim(task, position);
  }

  private @Nullable Stamp claim(Object task, long position) {
    Stamp first = pending.peek();
    if (first == null || position < first.earliest) {
      counters.set(QUIET_UNTIL, first == null ? Long.MAX_VALUE : first.earliest);
      // A submitter that has come in between did not see the new value.
      if (pending.peek() != first) {
        counters.set(QUIET_UNTIL, 0);
      }
      return null;
    }
    if (first.get() != task) {
      // Sampled stamps lie far apart, so no other is due before the first.
      return first.shift > 0 && position < first.position ? null : search(task, position);
    }
    return position <= first.latest && pending.remove(first) ? first : search(task, position);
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
    for (Stamp stamp : pending) {
      if (position < stamp.earliest || passed > 2 * SLACK) {
        break;
      }
      if (taken > stamp.latest || stamp.isDead()) {
        pending.remove(stamp);
      } else if (stamp.get() == task && pending.remove(stamp)) {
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
    // A future is never queued again, so its stamp can wait to be found dead.
    if (task instanceof FutureTask) {
      return;
    }
    for (Stamp stamp : pending) {
      if (stamp.get() == task && pending.remove(stamp)) {
        return;
      }
    }
  }

  @Override
  public void dropOlderThan(long nanos) {
    for (Stamp first = pending.peek();
        first != null && first.nanos - nanos < 0;
        first = pending.peek()) {
      pending.remove(first);
    }
  }
}
