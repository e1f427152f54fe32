package io.poolscope.capture.timing;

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
public final class FifoStamps implements Stamps {
  private static final int SLACK = 64;
  private static final long NO_POSITION = -SLACK;
  private static final int NOT_REJECTING = 0;

  /** In a shorter queue a worker could take the task before its deferred stamp is listed. */
  private static final int MIN_DEFERRED_DEPTH = 16;

  // Every worker writes LEFT, so it has a cache line to itself.
  private static final int REMOVED = 0;
  private static final int LEFT = 7;
  private final AtomicLongArray counters = new AtomicLongArray(15);

  private final StampRing pending = new StampRing();
  private final WeakReference<Collection<?>> queue;
  private final @Nullable Field sizeField;
  private final boolean isOfJdk;
  private final IdleWorkers idleWorkers;
  private final int fullDepth;

  // Submitters race for these. A stale value narrows the slack, or costs some samples.
  private long lastPosition = NO_POSITION;
  private long lastEarliest;
  private long lastQueued = NO_RECEIPT;
  private int stampsInPlace;
  private int rejectingDepth = NOT_REJECTING;
  private int longestQueue;
  private long draws;

  /** Up to the full depth every stamp is kept, and half as many for each doubling beyond. */
  public FifoStamps(
      Collection<?> queue, @Nullable Field sizeField, IdleWorkers idleWorkers, int fullDepth) {
    this.queue = new WeakReference<>(queue);
    this.sizeField = sizeField;
    this.isOfJdk = queue.getClass().getClassLoader() == null;
    this.idleWorkers = idleWorkers;
    this.fullDepth = fullDepth;
  }

  @Override
  public long add(Object task, long stamp) {
    long left = counters.get(LEFT);
    int size = size();
    return list(task, stamp, left + size, size);
  }

  @Override
  public long deferIfFull() {
    if (rejectingDepth == NOT_REJECTING) {
      return NO_RECEIPT;
    }
    long left = counters.get(LEFT);
    int size = size();
    return size >= rejectingDepth ? DEFERRED - (left + size) : NO_RECEIPT;
  }

  @Override
  public void addDeferred(Object task, long stamp, long receipt) {
    long position = DEFERRED - receipt;
    long ahead = position - counters.get(LEFT);
    // Else a worker has it already.
    if (ahead >= 0) {
      lastQueued = list(task, stamp, position, (int) ahead);
    }
  }

  @Override
  public void offered(boolean accepted, Object task, long receipt) {
    if (accepted) {
      lastQueued = receipt;
    } else {
      pending.withdraw(receipt);
    }
  }

  @Override
  public void noteRejecting(boolean rejecting) {
    int size = rejecting ? size() : 0;
    rejectingDepth = size >= MIN_DEFERRED_DEPTH ? size : NOT_REJECTING;
    longestQueue = Math.max(longestQueue, size);
  }

  private long list(Object task, long stamp, long position, int size) {
    if (size > longestQueue) {
      longestQueue = size;
    }
    if (position > lastPosition) {
      stampsInPlace = 0;
    } else if (tasksLeftUnseen()) {
      pending.clear();
      lastPosition = NO_POSITION;
    }
    // What the rate has thinned out already counts, or a fast pile-up would keep next to nothing.
    int halvings = Math.max(0, SamplingRate.doublingsPast(size, fullDepth) - Stamp.shift(stamp));
    if (halvings > 0 && !SamplingRate.chooses(++draws, halvings)) {
      return UNLISTED;
    }
    boolean isOneOfAll = Stamp.shift(stamp) + halvings == 0;
    long earliest = earliest(task, position, size, isOneOfAll);
    long latest = position - counters.get(REMOVED) + (isOneOfAll ? 4 * SLACK : 16 + size / SLACK);
    lastPosition = position;
    lastEarliest = earliest;
    return pending.add(
        task, Stamp.thinned(stamp, halvings), position, (int) (position - earliest), latest);
  }

  private long earliest(Object task, long position, int size, boolean isOneOfAll) {
    if (task instanceof FutureTask) {
      return position - (isOneOfAll ? SLACK : 4);
    }
    if (isOneOfAll && position <= lastPosition + 3) {
      return Math.max(Math.min(lastEarliest, position), position - SLACK);
    }
    return position - Math.min(8, size / SLACK);
  }

  /** Positions only rise, but for tasks that an idle worker has taken and not yet counted. */
  private boolean tasksLeftUnseen() {
    long receipt = lastQueued;
    long queuedAt = receipt < 0 ? -1 : pending.positionOf(receipt);
    if (queuedAt < 0) {
      return false;
    }
    long ahead = queuedAt + 1 - size();
    long missing = ahead - counters.get(LEFT);
    return missing > 0
        && (!idleWorkers.mayBeAtLeast(missing) || ++stampsInPlace % SLACK == 0)
        && ahead > counters.get(LEFT);
  }

  @Override
  public long claim(Object task, boolean isOnlyWorker) {
    long position;
    if (isOnlyWorker) {
      // No atomic instruction. A count lost as a second worker starts moves a few stamps by a
      // place.
      position = counters.get(LEFT);
      counters.lazySet(LEFT, position + 1);
    } else {
      position = counters.getAndIncrement(LEFT);
    }
    return pending.claim(task, position, position - counters.get(REMOVED));
  }

  @Override
  public void remove(Object task) {
    counters.incrementAndGet(REMOVED);
    counters.incrementAndGet(LEFT);
    // A future is never queued again, so its stamp can wait to be found cancelled or overdue.
    if (!(task instanceof FutureTask)) {
      pending.remove(task);
    }
  }

  /** A subclass may hold its tasks back. */
  @Override
  public boolean hasTaskReady() {
    return isOfJdk && size() > 0;
  }

  @Override
  public int longestQueue() {
    return longestQueue;
  }

  @Override
  public void dropOlderThan(long nanos) {
    pending.dropOlderThan(nanos);
  }

  @Override
  public void releaseTasks() {
    pending.releaseTasks();
  }

  @Override
  public void close() {
    pending.close();
  }

  private int size() {
    Collection<?> tasks = queue.get();
    return tasks == null ? 0 : Queues.size(tasks, sizeField);
  }
}
