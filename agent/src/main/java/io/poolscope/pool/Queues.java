package io.poolscope.pool;

import io.poolscope.model.QueueState;
import io.poolscope.model.Settings;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Delayed;
import java.util.concurrent.LinkedBlockingDeque;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.PriorityBlockingQueue;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.TimeUnit;

/** Reads a pool's queue. The JDK's own are read through their fields, without their locks. */
public final class Queues {
  private static final String TIMER_QUEUE =
      "java.util.concurrent.ScheduledThreadPoolExecutor$DelayedWorkQueue";

  /** How many tasks are looked at to count the cancelled ones. The count is scaled up from them. */
  private static final int SCAN_LIMIT = 4096;

  private static final int SCAN_FROM_SIZE = 16;

  private static final ClassValue<Boolean> DECIDES_OFFERS =
      new ClassValue<Boolean>() {
        @Override
        protected Boolean computeValue(Class<?> type) {
          try {
            return type.getMethod("offer", Object.class).getDeclaringClass().getClassLoader()
                != null;
          } catch (NoSuchMethodException | LinkageError e) {
            return true;
          }
        }
      };

  private Queues() {}

  public static boolean isFifo(Collection<?> queue) {
    // Subclasses of the deque are mostly written to turn it into a stack.
    return queue instanceof LinkedBlockingQueue
        || queue instanceof ArrayBlockingQueue
        || queue instanceof SynchronousQueue
        || queue.getClass() == LinkedBlockingDeque.class
        || queue.getClass().getName().endsWith(".jetty.util.BlockingArrayQueue");
  }

  public static int size(Collection<?> queue) {
    if (queue instanceof LinkedBlockingQueue) {
      return HotFields.countOf(queue);
    }
    if (queue instanceof SynchronousQueue) {
      return 0;
    }
    if (queue instanceof ArrayBlockingQueue || queue instanceof LinkedBlockingDeque) {
      return PrivateFields.require(queue, "count", Integer.class);
    }
    if (queue instanceof PriorityBlockingQueue || isTimerQueue(queue)) {
      return PrivateFields.require(queue, "size", Integer.class);
    }
    return queue.size();
  }

  public static int capacity(Collection<?> queue) {
    long capacity;
    if (queue instanceof LinkedBlockingQueue || queue instanceof LinkedBlockingDeque) {
      capacity = PrivateFields.require(queue, "capacity", Integer.class);
    } else if (queue instanceof ArrayBlockingQueue) {
      capacity = PrivateFields.require(queue, "items", Object[].class).length;
    } else {
      long remaining =
          queue instanceof BlockingQueue
              ? ((BlockingQueue<?>) queue).remainingCapacity()
              : Integer.MAX_VALUE;
      capacity = remaining + size(queue);
    }
    // Size and remaining capacity are two reads, so their sum can be a little short.
    return capacity > Integer.MAX_VALUE - 1_000_000 ? Settings.UNBOUNDED : (int) capacity;
  }

  /** Whether its own code may refuse an offer, as queues do that make their pool grow first. */
  static boolean decidesOffers(Collection<?> queue) {
    return DECIDES_OFFERS.get(queue.getClass());
  }

  static QueueState read(Collection<?> queue) {
    int size = size(queue);
    String type = Frames.simpleName(queue.getClass().getName());
    if (isTimerQueue(queue)) {
      Object[] heap = PrivateFields.require(queue, "queue", Object[].class);
      return new QueueState(
          type,
          size,
          Math.min(size, countDue(heap, 0)),
          cancelledAmong(spread(heap, size), size),
          size,
          null);
    }
    Integer cancelled = null;
    if (size == 0) {
      cancelled = 0;
    } else if (size >= SCAN_FROM_SIZE && Tasks.anyCancelled()) {
      cancelled = cancelledAmong(QueuedTasks.first(queue, SCAN_LIMIT), size);
    }
    return new QueueState(type, size, size, cancelled, size, RequestedCapacities.of(queue));
  }

  private static List<Object> spread(Object[] heap, int size) {
    List<Object> sample = new ArrayList<>();
    for (int i = 0; i < Math.min(size, heap.length); i += 1 + size / SCAN_LIMIT) {
      sample.add(heap[i]);
    }
    return sample;
  }

  private static int cancelledAmong(List<Object> sample, int size) {
    long cancelled = 0;
    for (Object task : sample) {
      cancelled += HotFields.isCancelled(task) ? 1 : 0;
    }
    return (int) (cancelled * size / Math.max(1, sample.size()));
  }

  /** In a heap, nothing below a timer that is not due can be due. */
  private static int countDue(Object[] heap, int index) {
    Object task = index < heap.length ? heap[index] : null;
    if (task == null || lateness(task) < 0) {
      return 0;
    }
    return 1 + countDue(heap, 2 * index + 1) + countDue(heap, 2 * index + 2);
  }

  /** How long ago a scheduler's task became due. Its queue has asked the task the same. */
  public static long lateness(Object task) {
    return -((Delayed) task).getDelay(TimeUnit.NANOSECONDS);
  }

  static boolean isTimerQueue(Collection<?> queue) {
    return queue.getClass().getName().equals(TIMER_QUEUE);
  }
}
