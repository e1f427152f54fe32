package io.poolscope.capture.timing;

import java.lang.ref.WeakReference;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.concurrent.atomic.AtomicLongFieldUpdater;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.concurrent.atomic.AtomicReferenceFieldUpdater;
import org.jspecify.annotations.Nullable;

/**
 * A fixed ring of stamps, each beside its task.
 *
 * <p>Any thread may add and take, and none waits. Sequence number n uses slot n modulo the
 * capacity, and the slot's state names both the lap and the step: free, listed, being taken. The
 * state only rises, so a compare-and-set on it cannot meet a later stamp. Whoever wins the tail
 * owns the slot until it writes "listed"; whoever wins "being taken" owns it until it writes the
 * next lap's "free". What others read of a slot counts only if it is still listed afterwards; a
 * stale read can cost a timing, and never gives a task another's stamp.
 *
 * <p>A task is held strongly at first, since a weak reference costs more than all the rest.
 */
final class StampSegment {
  /** With the weak reference that a slot may come to hold. */
  static final int BYTES_PER_SLOT = 84;

  /** Like {@link Stamp#NONE}, it is no stamp. */
  static final long SEARCH = -2;

  private static final long CLOSED = 1L << 62;
  private static final int LISTED = 1;
  private static final int BEING_TAKEN = 2;
  private static final int STEPS = 4;

  // The longs that a slot has in the data.
  private static final int STAMP = 0;
  private static final int POSITION = 1;
  private static final int WINDOW = 2;
  private static final int LONGS = 3;

  // A window is the latest position above how many places early the task may start.
  private static final int EARLY_BITS = 8;
  private static final int MAX_EARLY = (1 << EARLY_BITS) - 1;

  private static final AtomicLongFieldUpdater<StampSegment> TAIL =
      AtomicLongFieldUpdater.newUpdater(StampSegment.class, "tail");
  private static final AtomicLongFieldUpdater<StampSegment> HEAD =
      AtomicLongFieldUpdater.newUpdater(StampSegment.class, "head");
  private static final AtomicReferenceFieldUpdater<StampSegment, StampSegment> NEXT =
      AtomicReferenceFieldUpdater.newUpdater(StampSegment.class, StampSegment.class, "next");

  /** Its place in the chain. */
  final int number;

  final int capacity;

  /** What its successor should hold, or 0. Racy: it only saves counting again. */
  int nextCapacity;

  private final AtomicLongArray states;
  private final long[] data;
  private final AtomicReferenceArray<@Nullable Object> tasks;
  private volatile long tail;

  /** All before it are taken. A late writer can move it back, which costs a longer look. */
  private volatile long head;

  private volatile @Nullable StampSegment next;

  /** The capacity is a power of two, or 0 for a segment that takes nothing. */
  StampSegment(int number, int capacity) {
    this.number = number;
    this.capacity = capacity;
    this.states = new AtomicLongArray(capacity);
    this.data = new long[capacity * LONGS];
    this.tasks = new AtomicReferenceArray<>(capacity);
    this.tail = capacity == 0 ? CLOSED : 0;
  }

  /**
   * Returns the sequence number, or -1 if the segment is closed or the next slot is still in use.
   */
  long add(Object task, long stamp, long position, int earlyBy, long latest) {
    for (long sequence = tail; sequence < CLOSED; sequence = tail) {
      int index = index(sequence);
      long free = free(sequence);
      long state = states.get(index);
      if (state < free) {
        break;
      }
      if (state == free && TAIL.compareAndSet(this, sequence, sequence + 1)) {
        data[index * LONGS + STAMP] = stamp;
        data[index * LONGS + POSITION] = position;
        data[index * LONGS + WINDOW] = latest << EARLY_BITS | earlyBy;
        tasks.lazySet(index, task);
        states.lazySet(index, free + LISTED);
        return sequence;
      }
    }
    return -1;
  }

  /** Of two threads only one gets the stamp, and the other {@link Stamp#NONE}. */
  long take(long sequence) {
    return take(index(sequence), free(sequence));
  }

  private long take(int index, long free) {
    if (!states.compareAndSet(index, free + LISTED, free + BEING_TAKEN)) {
      return Stamp.NONE;
    }
    long stamp = data[index * LONGS + STAMP];
    long nextLap = free + (long) capacity * STEPS;
    tasks.lazySet(index, null);
    states.lazySet(index, nextLap);
    return stamp;
  }

  /**
   * The common cases of a claim: there is no stamp, the first is not yet due, or it is the task's
   * own. Returns {@link #SEARCH} in any other.
   */
  long claimFirst(Object task, long position, long taken) {
    long sequence = head;
    if (sequence == end()) {
      return next == null ? Stamp.NONE : SEARCH;
    }
    int index = index(sequence);
    long free = free(sequence);
    if (states.get(index) != free + LISTED) {
      return SEARCH;
    }
    if (isEarly(sequence, position)) {
      return states.get(index) == free + LISTED ? Stamp.NONE : SEARCH;
    }
    long stamp =
        !isOverdue(sequence, taken) && tasks.get(index) == task ? take(index, free) : Stamp.NONE;
    if (stamp == Stamp.NONE) {
      return SEARCH;
    }
    HEAD.lazySet(this, sequence + 1);
    return stamp;
  }

  /** The sequence number after the last. */
  long end() {
    return tail & ~CLOSED;
  }

  /** The first sequence number that is not yet taken, or the end. */
  long start(long end) {
    long known = head;
    long sequence = Math.max(known, end - capacity);
    while (sequence < end && states.get(index(sequence)) > free(sequence) + BEING_TAKEN) {
      sequence++;
    }
    if (sequence != known) {
      HEAD.lazySet(this, sequence);
    }
    return sequence;
  }

  boolean isListed(long sequence) {
    return capacity > 0 && states.get(index(sequence)) == free(sequence) + LISTED;
  }

  /** Null once it has been collected. */
  @Nullable Object task(long sequence) {
    Object held = tasks.get(index(sequence));
    return held instanceof WeakTask ? ((WeakTask) held).get() : held;
  }

  long stamp(long sequence) {
    return data[index(sequence) * LONGS + STAMP];
  }

  long position(long sequence) {
    return data[index(sequence) * LONGS + POSITION];
  }

  boolean isEarly(long sequence, long position) {
    return position < position(sequence) - (data[index(sequence) * LONGS + WINDOW] & MAX_EARLY);
  }

  boolean isOverdue(long sequence, long taken) {
    return taken > data[index(sequence) * LONGS + WINDOW] >> EARLY_BITS;
  }

  int countListed() {
    int listed = 0;
    for (long end = end(), sequence = start(end); sequence < end; sequence++) {
      listed += isListed(sequence) ? 1 : 0;
    }
    return listed;
  }

  /** If the slot has meanwhile been given the same task again, the swap is just as right. */
  void holdWeakly() {
    for (long end = end(), sequence = start(end); sequence < end; sequence++) {
      Object held = tasks.get(index(sequence));
      if (held != null && !(held instanceof WeakTask)) {
        tasks.compareAndSet(index(sequence), held, new WeakTask(held));
      }
    }
  }

  @Nullable StampSegment next() {
    return next;
  }

  boolean link(StampSegment successor) {
    return NEXT.compareAndSet(this, null, successor);
  }

  /** After it has a successor. */
  void close() {
    for (long last = tail; last < CLOSED; last = tail) {
      TAIL.compareAndSet(this, last, last | CLOSED);
    }
  }

  /** Whether it will never hold a stamp again. */
  boolean isSpent() {
    return tail >= CLOSED && start(end()) == end();
  }

  private int index(long sequence) {
    return (int) sequence & (capacity - 1);
  }

  private long free(long sequence) {
    return (sequence & -capacity) * STEPS;
  }

  private static final class WeakTask extends WeakReference<Object> {
    WeakTask(Object task) {
      super(task);
    }
  }
}
