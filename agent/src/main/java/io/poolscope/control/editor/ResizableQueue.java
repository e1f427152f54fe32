package io.poolscope.control.editor;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.SECONDS;

import io.poolscope.gauge.Queues;
import io.poolscope.gauge.RequestedCapacities;
import io.poolscope.jvm.PrivateFields;
import java.lang.reflect.Method;
import java.util.Collection;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/**
 * The private parts of one of the JDK's three bounded queues.
 *
 * <p>They test for "full" with ==, so a capacity below the size would be no bound at all. The
 * capacity is therefore only written under all of the queue's locks, and never below the size.
 */
final class ResizableQueue {

  private static final int LOCK_SECONDS = 2;

  final Collection<?> queue;
  private final ReentrantLock putLock;
  private final ReentrantLock takeLock;
  private final Condition notFull;

  ResizableQueue(Collection<?> queue) {
    this.queue = queue;
    boolean twoLocks = queue instanceof LinkedBlockingQueue;
    putLock = PrivateFields.require(queue, twoLocks ? "putLock" : "lock", ReentrantLock.class);
    takeLock = twoLocks ? PrivateFields.require(queue, "takeLock", ReentrantLock.class) : putLock;
    notFull = PrivateFields.require(queue, "notFull", Condition.class);
  }

  boolean isArray() {
    return queue instanceof ArrayBlockingQueue;
  }

  /** Goes as far towards the capacity as the size allows, and returns whether it is there. */
  boolean request(int capacity)
      throws InterruptedException, TimeoutException, ReflectiveOperationException {
    // A large array takes a while to clear, so it is made before the queue is stopped.
    Object[] spare = isArray() ? new Object[capacity] : null;
    acquire(putLock);
    try {
      return moveTowards(capacity, spare);
    } finally {
      putLock.unlock();
    }
  }

  /**
   * Takes the next slots that come free out of the capacity, and returns whether the shrink is
   * over. It waits in line as a producer does: producers would refill each slot before a timer saw
   * it.
   */
  boolean shrinkFurther(long waitNanos)
      throws InterruptedException, TimeoutException, ReflectiveOperationException {
    acquire(putLock);
    try {
      long left = waitNanos;
      while (left > 0
          && RequestedCapacities.of(queue) != null
          && Queues.size(queue) >= capacity()) {
        left = notFull.awaitNanos(left);
      }
      Integer requested = RequestedCapacities.of(queue);
      return requested == null || moveTowards(requested, null);
    } finally {
      // The signal that woke this thread may have been meant for a producer.
      if (Queues.size(queue) < capacity()) {
        notFull.signal();
      }
      putLock.unlock();
    }
  }

  private boolean moveTowards(int target, Object @Nullable [] spare)
      throws InterruptedException, TimeoutException, ReflectiveOperationException {
    acquire(takeLock);
    try {
      int size = Queues.size(queue);
      int reachable = Math.max(target, size);
      boolean changes = reachable != capacity();
      if (changes && isArray()) {
        moveInto(spare != null && reachable == target ? spare : new Object[reachable], size);
      } else if (changes) {
        write("capacity", reachable);
      }
      if (reachable == target) {
        RequestedCapacities.clear(queue);
        // A consumer signals only on leaving a full queue, which this one may never be again.
        notFull.signalAll();
      } else {
        RequestedCapacities.set(queue, target);
      }
      return reachable == target;
    } finally {
      takeLock.unlock();
    }
  }

  private void moveInto(Object[] fresh, int size) throws ReflectiveOperationException {
    Object[] items = PrivateFields.require(queue, "items", Object[].class);
    int head = PrivateFields.require(queue, "takeIndex", Integer.class);
    int beforeWrap = Math.min(size, items.length - head);
    System.arraycopy(items, head, fresh, 0, beforeWrap);
    System.arraycopy(items, 0, fresh, beforeWrap, size - beforeWrap);
    Object iterators = PrivateFields.read(queue, "itrs");
    if (iterators != null) {
      // Their positions are indexes into the old array.
      Method endAll = iterators.getClass().getDeclaredMethod("queueIsEmpty");
      endAll.setAccessible(true);
      endAll.invoke(iterators);
    }
    write("items", fresh);
    write("takeIndex", 0);
    write("putIndex", size % fresh.length);
  }

  private int capacity() {
    return isArray()
        ? PrivateFields.require(queue, "items", Object[].class).length
        : PrivateFields.require(queue, "capacity", Integer.class);
  }

  private void write(String field, Object value) throws ReflectiveOperationException {
    FinalFields.set(requireNonNull(PrivateFields.find(queue.getClass(), field)), queue, value);
  }

  private static void acquire(ReentrantLock lock) throws InterruptedException, TimeoutException {
    if (!lock.tryLock(LOCK_SECONDS, SECONDS)) {
      throw new TimeoutException("the queue has been locked for " + LOCK_SECONDS + " s");
    }
  }
}
