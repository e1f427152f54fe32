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
 * next lap's "free". What others read of a slot counts only if it is still listed afterwards.
 *
 * <p>A task is held strongly at first, since a weak reference costs more than all the rest.
 */
final class StampSegment {
  /** With the weak reference that a slot may come to hold. */
  static final int BYTES_PER_SLOT = 84;

  private static final long CLOSED = 1L << 62;
  private static final int LISTED = 1;
  private static final int BEING_TAKEN = 2;
  private static final int STEPS = 4;

  // The longs of a slot, after its state.
  private static final int STAMP = 1;
  private static final int POSITION = 2;
  private static final int WINDOW = 3;
  private static final int LONGS = 4;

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

  private final AtomicLongArray slots;
  private final AtomicReferenceArray<@Nullable Object> tasks;
  private volatile long tail;

  /** All before it are taken. A late writer can move it back, which costs a longer look. */
  private volatile long head;

  private volatile @Nullable StampSegment next;

  /** The capacity is a power of two, or 0 for a segment that takes nothing. */
  StampSegment(int number, int capacity) {
    this.number = number;
    this.capacity = capacity;
    this.slots = new AtomicLongArray(capacity * LONGS);
    this.tasks = new AtomicReferenceArray<>(capacity);
    this.tail = capacity == 0 ? CLOSED : 0;
  }

  /**
   * Returns the sequence number, or -1 if the segment is closed or the next slot is still in use.
   */
  long add(Object task, long stamp, long position, int earlyBy, long latest) {
    for (long sequence = tail; sequence < CLOSED; sequence = tail) {
      int at = index(sequence) * LONGS;
      long state = slots.get(at);
      if (state < free(sequence)) {
        break;
      }
      if (state == free(sequence) && TAIL.compareAndSet(this, sequence, sequence + 1)) {
        tasks.lazySet(index(sequence), task);
        slots.lazySet(at + STAMP, stamp);
        slots.lazySet(at + POSITION, position);
        slots.lazySet(at + WINDOW, latest << EARLY_BITS | earlyBy);
        slots.lazySet(at, state + LISTED);
        return sequence;
      }
    }
    return -1;
  }

  /** Of two threads only one gets the stamp, and the other {@link Stamp#NONE}. */
  long take(long sequence) {
    int at = index(sequence) * LONGS;
    if (!slots.compareAndSet(at, free(sequence) + LISTED, free(sequence) + BEING_TAKEN)) {
      return Stamp.NONE;
    }
    long stamp = slots.get(at + STAMP);
    tasks.lazySet(index(sequence), null);
    slots.lazySet(at, free(sequence + capacity));
    return stamp;
  }

  /**
   * Whether it has no stamp and no successor. It may fail to say so until the next {@link #start}.
   */
  boolean isLastAndEmpty() {
    return head == end() && next == null;
  }

  /**
   * The common case of a claim: the first stamp is the task's own, and due. Else {@link
   * Stamp#NONE}.
   */
  long takeFirstIfDue(Object task, long position, long taken) {
    long sequence = head;
    if (!isListed(sequence)
        || tasks.get(index(sequence)) != task
        || isEarly(sequence, position)
        || isOverdue(sequence, taken)) {
      return Stamp.NONE;
    }
    long stamp = take(sequence);
    if (stamp != Stamp.NONE) {
      HEAD.lazySet(this, sequence + 1);
    }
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
    while (sequence < end && slots.get(index(sequence) * LONGS) > free(sequence) + BEING_TAKEN) {
      sequence++;
    }
    if (sequence != known) {
      HEAD.lazySet(this, sequence);
    }
    return sequence;
  }

  boolean isListed(long sequence) {
    return capacity > 0 && slots.get(index(sequence) * LONGS) == free(sequence) + LISTED;
  }

  /** Null once it has been collected. */
  @Nullable Object task(long sequence) {
    Object held = tasks.get(index(sequence));
    return held instanceof WeakTask ? ((WeakTask) held).get() : held;
  }

  long stamp(long sequence) {
    return slots.get(index(sequence) * LONGS + STAMP);
  }

  long position(long sequence) {
    return slots.get(index(sequence) * LONGS + POSITION);
  }

  boolean isEarly(long sequence, long position) {
    return position
        < position(sequence) - (slots.get(index(sequence) * LONGS + WINDOW) & MAX_EARLY);
  }

  boolean isOverdue(long sequence, long taken) {
    return taken > slots.get(index(sequence) * LONGS + WINDOW) >> EARLY_BITS;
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
