package io.poolscope.capture.timing;

import io.poolscope.jvm.HotFields;
import io.poolscope.memory.Reservation;
import io.poolscope.memory.Store;
import java.util.concurrent.atomic.AtomicReferenceFieldUpdater;
import org.jspecify.annotations.Nullable;

/**
 * Stamps in the order of their submission, each with the queue positions at which its task can
 * start.
 *
 * <p>A ring that is large enough allocates nothing. One that is not gets a successor, and is
 * dropped once its stamps are taken. Any thread may call anything but {@link #releaseTasks}. A
 * successor is linked before the segment is closed, and a segment is dropped only once it is closed
 * and empty, so no stamp is added where nobody looks.
 */
public final class StampRing {
  /** How many stamps of other tasks a search passes before it gives up. */
  private static final int REACH = 128;

  private static final int MIN_CAPACITY = 4;
  private static final int MAX_CAPACITY = 4096;

  // A receipt is a segment's number above a sequence number in it.
  private static final int SEQUENCE_BITS = 48;
  private static final long MAX_SEQUENCE = (1L << SEQUENCE_BITS) - 1;
  private static final int MAX_NUMBER = Short.MAX_VALUE;

  private static final AtomicReferenceFieldUpdater<StampRing, StampSegment> OLDEST =
      AtomicReferenceFieldUpdater.newUpdater(StampRing.class, StampSegment.class, "oldest");
  private static final AtomicReferenceFieldUpdater<StampRing, StampSegment> NEWEST =
      AtomicReferenceFieldUpdater.newUpdater(StampRing.class, StampSegment.class, "newest");

  private final Reservation memory = new Reservation(Store.STAMPS);
  private volatile StampSegment oldest = new StampSegment(0, 0);
  private volatile StampSegment newest = oldest;

  // What releaseTasks saw last time.
  private long endSeen = -1;
  private long unlistedStartSeen = -1;

  /** For a task that can start at any position. Returns a receipt. */
  public long add(Object task, long stamp) {
    return add(task, stamp, 0, 0, 0);
  }

  long add(Object task, long stamp, long position, int earlyBy, long latest) {
    while (true) {
      StampSegment segment = newest;
      long sequence = segment.add(task, stamp, position, earlyBy, latest);
      if (sequence >= 0) {
        return (long) segment.number << SEQUENCE_BITS | (sequence & MAX_SEQUENCE);
      }
      if (!extend(segment, capacityAfter(segment))) {
        return Stamps.UNLISTED;
      }
    }
  }

  /** Takes the oldest stamp of a task that can start at any position. */
  public long claim(Object task) {
    return claim(task, 0, 0);
  }

  /**
   * Takes the task's oldest stamp that is due, and drops the overdue ones on the way.
   *
   * @param position how many tasks have left the queue before
   * @param taken how many of them left by its head
   */
  long claim(Object task, long position, long taken) {
    long stamp = oldest.claimFirst(task, position, taken);
    return stamp == StampSegment.SEARCH ? search(task, position, taken) : stamp;
  }

  private long search(Object task, long position, long taken) {
    int passed = 0;
    for (StampSegment segment = oldest();
        segment != null && passed++ < REACH;
        segment = segment.next()) {
      for (long end = segment.end(), at = segment.start(end); at < end && passed <= REACH; at++) {
        if (!segment.isListed(at)) {
          continue;
        }
        if (segment.isEarly(at, position) && segment.isListed(at)) {
          return Stamp.NONE;
        }
        Object held = segment.task(at);
        boolean overdue = segment.isOverdue(at, taken);
        if (held == task && !overdue) {
          long stamp = segment.take(at);
          if (stamp != Stamp.NONE) {
            return stamp;
          }
        } else if (overdue || held == null || HotFields.isCancelled(held)) {
          segment.take(at);
        } else {
          passed++;
        }
      }
    }
    return Stamp.NONE;
  }

  /** Takes back a stamp that was added lately. */
  public void withdraw(long receipt) {
    StampSegment segment = segmentOf(receipt);
    if (segment != null) {
      segment.take(receipt & MAX_SEQUENCE);
    }
  }

  private @Nullable StampSegment segmentOf(long receipt) {
    int number = (int) (receipt >>> SEQUENCE_BITS);
    StampSegment segment = newest;
    if (segment.number == number) {
      return segment;
    }
    segment = oldest;
    for (int i = 0; segment != null && i < REACH; i++, segment = segment.next()) {
      if (segment.number == number) {
        return segment;
      }
    }
    return null;
  }

  /** Drops one stamp of the task, if there is one near either end. */
  void remove(Object task) {
    if (claim(task, Long.MAX_VALUE, Long.MIN_VALUE) != Stamp.NONE) {
      return;
    }
    StampSegment segment = newest;
    long end = segment.end();
    for (long at = end - 1; at >= Math.max(0, end - REACH); at--) {
      if (segment.isListed(at) && segment.task(at) == task && segment.take(at) != Stamp.NONE) {
        return;
      }
    }
  }

  /** The position of a stamp that was added lately, or -1 if it has been taken. */
  long positionOf(long receipt) {
    StampSegment segment = segmentOf(receipt);
    long at = receipt & MAX_SEQUENCE;
    if (segment == null) {
      return -1;
    }
    long position = segment.position(at);
    return segment.isListed(at) ? position : -1;
  }

  /** It allocates nothing. */
  public void dropOlderThan(long nanos) {
    for (StampSegment segment = oldest(); segment != null; segment = segment.next()) {
      for (long end = segment.end(), at = segment.start(end); at < end; at++) {
        if (segment.isListed(at)) {
          if (Stamp.nanosUntil(segment.stamp(at), nanos) <= 0) {
            return;
          }
          segment.take(at);
        }
      }
    }
  }

  /** Drops every stamp at once. */
  void clear() {
    StampSegment last = newest;
    if (extend(last, 0)) {
      StampSegment kept = newest;
      // It stops at the newest, which has no successor, if another thread has gone further.
      for (StampSegment segment = oldest; segment != kept && drop(segment); segment = oldest) {}
    }
  }

  /** For one thread, once a second. It also gives back the room that a backlog has left. */
  public void releaseTasks() {
    StampSegment first = oldest();
    long end = first.end();
    long start = first.start(end);
    // A thread that ran out of stack in the middle of a slot leaves it unusable.
    boolean unlisted = start < end && !first.isListed(start);
    if (unlisted && start == unlistedStartSeen) {
      clear();
    } else if (start == end && end == endSeen && first.capacity > MIN_CAPACITY) {
      extend(first, 0);
    }
    unlistedStartSeen = unlisted ? start : -1;
    endSeen = end;
    for (StampSegment segment = oldest(); segment != null; segment = segment.next()) {
      segment.holdWeakly();
    }
  }

  public void close() {
    memory.close();
    clear();
  }

  private StampSegment oldest() {
    StampSegment segment = oldest;
    while (segment.next() != null && segment.isSpent() && drop(segment)) {
      segment = oldest;
    }
    return segment;
  }

  /** Returns false if it has no successor. */
  private boolean drop(StampSegment segment) {
    StampSegment next = segment.next();
    if (next != null && OLDEST.compareAndSet(this, segment, next)) {
      memory.subtract((long) segment.capacity * StampSegment.BYTES_PER_SLOT);
    }
    return next != null;
  }

  /** By the stamps that it holds, since a single old one is enough to stop a ring. */
  private static int capacityAfter(StampSegment segment) {
    if (segment.nextCapacity == 0) {
      segment.nextCapacity =
          Math.max(
              MIN_CAPACITY,
              Math.min(MAX_CAPACITY, Integer.highestOneBit(3 * segment.countListed())));
    }
    return segment.nextCapacity;
  }

  /** Returns false if the memory budget has no room for a successor. */
  private boolean extend(StampSegment segment, int capacity) {
    long bytes = (long) capacity * StampSegment.BYTES_PER_SLOT;
    if (segment.next() == null) {
      if (bytes > 0 && !memory.add(bytes)) {
        return false;
      }
      boolean linked = false;
      try {
        linked = segment.link(new StampSegment((segment.number + 1) & MAX_NUMBER, capacity));
      } finally {
        if (!linked) {
          memory.subtract(bytes);
        }
      }
    }
    segment.close();
    NEWEST.compareAndSet(this, segment, segment.next());
    return true;
  }
}
