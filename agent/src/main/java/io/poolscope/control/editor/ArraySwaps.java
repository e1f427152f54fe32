package io.poolscope.control.editor;

import io.poolscope.jvm.PrivateFields;
import io.poolscope.jvm.WeakTable;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.locks.AbstractQueuedSynchronizer;
import java.util.function.Supplier;

/**
 * Makes it safe to replace an ArrayBlockingQueue's array. A few of its methods read the array
 * before they take the lock. They are rewritten, but a thread that is already in one goes on with
 * the old code, so the first swap waits until each such thread has got the lock or left.
 */
final class ArraySwaps {
  private static final List<String> CALLED_BEFORE_LOCK =
      Arrays.asList("lock", "lockInterruptibly", "requireNonNull", "checkNotNull");
  private static final long WAIT_NANOS = TimeUnit.SECONDS.toNanos(2);

  /** For a virtual thread that is on a carrier, where no list shows it, to reach the lock. */
  private static final long SETTLE_MILLIS = 100;

  private final Supplier<Set<String>> rewrite;
  private final WeakTable<WeakTable.Entry> safeQueues = new WeakTable<>(64);

  /** The supplier rewrites the class unless it has done so, and names the methods. */
  ArraySwaps(Supplier<Set<String>> rewrite) {
    this.rewrite = rewrite;
  }

  void prepare(Collection<?> queue) throws InterruptedException, TimeoutException {
    if (safeQueues.find(queue) != null) {
      return;
    }
    Set<String> methods = rewrite.get();
    Set<Thread> suspects = new HashSet<>(Thread.getAllStackTraces().keySet());
    if (suspects.stream()
        .anyMatch(thread -> thread.getClass().getName().endsWith(".CarrierThread"))) {
      Thread.sleep(SETTLE_MILLIS);
    }
    Object lock = PrivateFields.require(queue, "lock", Object.class);
    suspects.addAll(
        PrivateFields.require(lock, "sync", AbstractQueuedSynchronizer.class).getQueuedThreads());
    long start = System.nanoTime();
    while (true) {
      suspects.removeIf(thread -> !isBeforeLock(thread.getStackTrace(), methods));
      if (suspects.isEmpty()) {
        break;
      }
      if (System.nanoTime() - start > WAIT_NANOS) {
        throw new TimeoutException(
            "the thread " + suspects.iterator().next().getName() + " may still use the old array");
      }
      Thread.sleep(1);
    }
    safeQueues.sweep();
    safeQueues.addIfAbsent(queue, new WeakTable.Entry(queue));
  }

  private static boolean isBeforeLock(StackTraceElement[] stack, Set<String> methods) {
    for (int i = 0; i < stack.length; i++) {
      if (stack[i].getClassName().equals(ArrayBlockingQueue.class.getName())
          && methods.contains(stack[i].getMethodName())
          && (i == 0 || CALLED_BEFORE_LOCK.contains(stack[i - 1].getMethodName()))) {
        return true;
      }
    }
    return false;
  }
}
