package io.poolscope.gauge;

import io.poolscope.jvm.ClassHierarchy;
import io.poolscope.jvm.Frames;
import io.poolscope.jvm.HotFields;
import io.poolscope.jvm.PrivateFields;
import io.poolscope.model.QueueState;
import io.poolscope.model.Settings;
import io.poolscope.task.Tasks;
import java.lang.reflect.Field;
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
import org.jspecify.annotations.Nullable;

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
        || queue.getClass() == LinkedBlockingDeque.class;
  }

  /** Where the queue keeps its length, as an int or an atomic number. Null if that is not known. */
  public static @Nullable Field sizeField(Collection<?> queue) {
    if (queue instanceof LinkedBlockingQueue
        || queue instanceof ArrayBlockingQueue
        || queue instanceof LinkedBlockingDeque) {
      return PrivateFields.find(queue.getClass(), "count");
    }
    if (queue instanceof PriorityBlockingQueue || isTimerQueue(queue)) {
      return PrivateFields.find(queue.getClass(), "size");
    }
    return null;
  }

  /** For a hook, which keeps the field. A FIFO queue without one hands its tasks straight over. */
  public static int size(Collection<?> queue, @Nullable Field sizeField) {
    if (queue instanceof LinkedBlockingQueue) {
      return HotFields.countOf(queue);
    }
    return sizeField == null ? 0 : PrivateFields.readInt(queue, sizeField);
  }

  /** Null if only the queue's own code could tell, and it does not. */
  public static @Nullable Integer sizeIfKnown(Collection<?> queue) {
    return isSizeInField(queue)
        ? Integer.valueOf(size(queue))
        : ApplicationCalls.ask(queue, "size", queue::size);
  }

  private static boolean isSizeInField(Collection<?> queue) {
    return queue instanceof SynchronousQueue || sizeField(queue) != null;
  }

  /** Null if only the queue's own code could tell, and it does not. */
  public static @Nullable Integer capacityIfKnown(Collection<?> queue) {
    if (isCapacityInField(queue)
        || (ClassHierarchy.isOfJdk(queue.getClass()) && isSizeInField(queue))) {
      return capacity(queue);
    }
    Integer remaining =
        ApplicationCalls.ask(queue, "remainingCapacity", () -> remainingCapacity(queue));
    Integer size =
        remaining == null || remaining == Integer.MAX_VALUE
            ? Integer.valueOf(0)
            : sizeIfKnown(queue);
    return remaining == null || size == null
        ? null
        : Integer.valueOf(unboundedIfHuge((long) remaining + size));
  }

  private static boolean isCapacityInField(Collection<?> queue) {
    return queue instanceof LinkedBlockingQueue
        || queue instanceof LinkedBlockingDeque
        || queue instanceof ArrayBlockingQueue;
  }

  /** May run the queue's own code. */
  public static int size(Collection<?> queue) {
    return isSizeInField(queue) ? size(queue, sizeField(queue)) : queue.size();
  }

  /** May run the queue's own code. */
  public static int capacity(Collection<?> queue) {
    long capacity;
    if (queue instanceof LinkedBlockingQueue || queue instanceof LinkedBlockingDeque) {
      capacity = PrivateFields.require(queue, "capacity", Integer.class);
    } else if (queue instanceof ArrayBlockingQueue) {
      capacity = PrivateFields.require(queue, "items", Object[].class).length;
    } else {
      capacity = (long) remainingCapacity(queue) + size(queue);
    }
    return unboundedIfHuge(capacity);
  }

  private static int remainingCapacity(Collection<?> queue) {
    return queue instanceof BlockingQueue
        ? ((BlockingQueue<?>) queue).remainingCapacity()
        : Integer.MAX_VALUE;
  }

  private static int unboundedIfHuge(long capacity) {
    // Size and remaining capacity are two reads, so their sum can be a little short.
    return capacity > Integer.MAX_VALUE - 1_000_000 ? Settings.UNBOUNDED : (int) capacity;
  }

  /** Whether its own code may refuse an offer, as queues do that make their pool grow first. */
  public static boolean decidesOffers(Collection<?> queue) {
    return DECIDES_OFFERS.get(queue.getClass());
  }

  public static QueueState read(Collection<?> queue) {
    Integer size = sizeIfKnown(queue);
    String type = Frames.simpleName(queue.getClass().getName());
    if (size == null) {
      return new QueueState(type, null, null, null, null, null);
    }
    if (isTimerQueue(queue)) {
      Object[] heap = PrivateFields.require(queue, "queue", Object[].class);
      return new QueueState(
          type, size, due(queue, heap, size), cancelledAmong(spread(heap, size), size), size, null);
    }
    Integer cancelled = null;
    if (size == 0) {
      cancelled = 0;
    } else if (size >= SCAN_FROM_SIZE && Tasks.anyCancelled()) {
      List<Object> first = QueuedTasks.first(queue, SCAN_LIMIT);
      cancelled = first.isEmpty() ? null : Integer.valueOf(cancelledAmong(first, size));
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

  private static @Nullable Integer due(Collection<?> queue, Object[] heap, int size) {
    long byJdk = countDue(heap, 0, false);
    Long due =
        byJdk >= 0
            ? Long.valueOf(byJdk)
            : ApplicationCalls.ask(queue, "getDelay of its tasks", () -> countDue(heap, 0, true));
    return due == null ? null : Integer.valueOf((int) Math.min(size, due));
  }

  /**
   * In a heap, nothing below a timer that is not due can be due. Negative if that takes the
   * application's code, which may not run.
   */
  private static long countDue(Object[] heap, int index, boolean mayAsk) {
    Object task = index < heap.length ? heap[index] : null;
    if (task != null && !mayAsk && !ClassHierarchy.isOfJdk(task.getClass())) {
      return Integer.MIN_VALUE;
    }
    if (task == null || lateness(task) < 0) {
      return 0;
    }
    return 1 + countDue(heap, 2 * index + 1, mayAsk) + countDue(heap, 2 * index + 2, mayAsk);
  }

  /** How long ago a scheduler's task became due. Its queue has asked the task the same. */
  public static long lateness(Object task) {
    return -((Delayed) task).getDelay(TimeUnit.NANOSECONDS);
  }

  static boolean isTimerQueue(Collection<?> queue) {
    return queue.getClass().getName().equals(TIMER_QUEUE);
  }
}
