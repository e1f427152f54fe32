package io.poolscope.control.editor;

import static java.util.Objects.requireNonNull;

import io.poolscope.gauge.Queues;
import io.poolscope.gauge.RequestedCapacities;
import io.poolscope.jvm.Frames;
import io.poolscope.jvm.PrivateFields;
import io.poolscope.model.GaugeReading;
import io.poolscope.model.PoolKind.Trait;
import io.poolscope.model.Setting;
import io.poolscope.model.Settings;
import io.poolscope.pool.LivePool;
import io.poolscope.pool.PoolSetter;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Judges and sets the settings of one pool object and its queue. One caller for each pool. */
public final class PoolEditor {
  private static final int MAX_ARRAY_SLOTS = 10_000_000;
  private static final int LOCK_SECONDS = 2;

  private final QueueShrinks shrinks;
  private final ArraySwaps arraySwaps;
  private volatile boolean closed;

  /** The supplier makes ArrayBlockingQueue read its array under the lock, and names the methods. */
  public PoolEditor(ThreadFactory shrinkThreads, Supplier<Set<String>> rewriteArrayQueue) {
    shrinks = new QueueShrinks(shrinkThreads);
    arraySwaps = new ArraySwaps(rewriteArrayQueue);
  }

  /** As last set: while a shrink waits, the capacity is the requested one. */
  public static Settings settings(LivePool pool) {
    Collection<?> queue = pool.queue();
    // First, because the shrink may end between the two reads.
    Integer requested = queue == null ? null : RequestedCapacities.of(queue);
    GaugeReading reading = pool.read();
    return requested == null
        ? reading.settings
        : Setting.QUEUE_CAPACITY.with(reading.settings, requested);
  }

  /** Of any other queue, the capacity is the sum of two reads that may not fit together. */
  public static boolean hasExactCapacity(LivePool pool) {
    Collection<?> queue = pool.queue();
    return isSetByPool(pool) || (queue != null && pool.adapter().isPlainQueue(queue));
  }

  private static boolean isSetByPool(LivePool pool) {
    PoolSetter setter = pool.adapter().setter();
    return setter != null && setter.setsQueueCapacity();
  }

  /** A sentence on why the pool cannot take these settings, or null if it can. */
  public static @Nullable String refusal(LivePool pool, Settings from, Settings to) {
    PoolSetter setter = pool.adapter().setter();
    for (Setting setting : Setting.differing(from, to)) {
      if (setting == Setting.QUEUE_CAPACITY
          && pool.queue() != null
          && (from.queueCapacity == null || to.queueCapacity == null)) {
        return "Its queue does not tell its capacity, and cannot be resized.";
      }
      if (pool.kind().has(Trait.FIXED_SIZE)) {
        return "A pool of the kind " + pool.kind().id() + " keeps the size that it was made with.";
      }
      if (setter == null || setting.of(from) == null) {
        return "A " + pool.kind().id() + " pool has no " + setting.key + " to change.";
      }
      String refusal = setter.refusal(pool.executor(), setting, to);
      if (refusal == null && setting == Setting.QUEUE_CAPACITY && !isSetByPool(pool)) {
        refusal = queueRefusal(pool, requireNonNull(to.queueCapacity));
      }
      if (refusal != null) {
        return refusal;
      }
    }
    return null;
  }

  private static @Nullable String queueRefusal(LivePool pool, int capacity) {
    Collection<?> queue = pool.queue();
    if (queue == null || !hasExactCapacity(pool)) {
      return "Its queue"
          + (queue == null ? "" : ", a " + Frames.simpleName(queue.getClass().getName()) + ",")
          + " cannot be resized: only a plain LinkedBlockingQueue, LinkedBlockingDeque or"
          + " ArrayBlockingQueue can.";
    }
    if (FinalFields.OBSTACLE != null) {
      return "No queue can be resized safely in this JVM: " + FinalFields.OBSTACLE + ".";
    }
    if (!(queue instanceof ArrayBlockingQueue)) {
      return null;
    }
    // At up to 8 bytes a slot, a quarter of the heap that is free.
    Runtime jvm = Runtime.getRuntime();
    long affordable = (jvm.maxMemory() - jvm.totalMemory() + jvm.freeMemory()) / 32;
    long most = Math.max(Queues.capacity(queue), Math.min(MAX_ARRAY_SLOTS, affordable));
    return capacity == Settings.UNBOUNDED || capacity > most
        ? "An ArrayBlockingQueue allocates every slot, and this one can have " + most + " at most."
        : null;
  }

  /** Sentences on what the change would break, each a reason to ask for force. */
  public static List<String> risks(LivePool pool, Settings from, Settings to) {
    List<String> risks = new ArrayList<>();
    if (isSerial(pool, from) && !isSerial(pool, to)) {
      risks.add("It has a single thread, and with more its tasks no longer run in order.");
    }
    if (resizesQueue(from, to) && pool.queue() instanceof ArrayBlockingQueue) {
      risks.add("Resizing an ArrayBlockingQueue may end its open iterators early.");
    }
    return risks;
  }

  private static boolean isSerial(LivePool pool, Settings settings) {
    Integer threads = pool.kind().has(Trait.DELAYS_TASKS) ? settings.core : settings.max;
    return !pool.kind().has(Trait.RUNS_FORKED_TASKS) && threads != null && threads <= 1;
  }

  public static List<String> warnings(LivePool pool, Settings from, Settings to) {
    PoolSetter setter = pool.adapter().setter();
    List<String> warnings = new ArrayList<>();
    if (setter != null) {
      warnings.addAll(setter.warnings(pool.executor(), from, to));
    }
    String waits = waitingShrink(pool, from, to);
    if (waits != null) {
      warnings.add(waits);
    }
    String aboutOwner = PoolOwners.warning(pool, from, to);
    if (aboutOwner != null) {
      warnings.add(aboutOwner);
    }
    if (Objects.equals(from.queueCapacity, Settings.UNBOUNDED) && resizesQueue(from, to)) {
      warnings.add(
          "The queue had no bound, so the application may not expect a rejection when it is full.");
    }
    return warnings;
  }

  /** A sentence if the queue holds more than its new capacity, or null. */
  public static @Nullable String waitingShrink(LivePool pool, Settings from, Settings to) {
    Collection<?> queue = pool.queue();
    int size = queue == null || !resizesQueue(from, to) ? 0 : Queues.size(queue);
    return size <= slots(to)
        ? null
        : "The queue holds "
            + size
            + " tasks. None is dropped: it counts as full, and its capacity follows them down to "
            + slots(to)
            + ".";
  }

  /** Does what may fail or take a while, and changes no setting. */
  public void prepare(LivePool pool, Settings from, Settings to)
      throws InterruptedException, TimeoutException {
    Object mainLock = PrivateFields.read(pool.executor(), "mainLock");
    // Only tried: held across a setter of the application's, it could deadlock with its callers.
    if (mainLock instanceof ReentrantLock) {
      if (!((ReentrantLock) mainLock).tryLock(LOCK_SECONDS, TimeUnit.SECONDS)) {
        throw new TimeoutException("its main lock has been held for " + LOCK_SECONDS + " s");
      }
      ((ReentrantLock) mainLock).unlock();
    }
    Collection<?> queue = pool.queue();
    if (queue instanceof ArrayBlockingQueue && resizesQueue(from, to)) {
      arraySwaps.prepare(queue);
    }
  }

  /** After {@link #prepare}. It runs the application's code, so it may block or throw anything. */
  public void apply(LivePool pool, Settings from, Settings to)
      throws InterruptedException, TimeoutException, ReflectiveOperationException {
    if (isSetByPool(pool)) {
      applyToPool(pool, from, to);
      return;
    }
    // Room is added before any is taken away, so that no task is rejected between the two steps.
    boolean queueFirst = resizesQueue(from, to) && slots(to) > slots(from);
    if (queueFirst) {
      resizeQueue(pool, slots(to));
    }
    if (!Setting.QUEUE_CAPACITY.with(from, to.queueCapacity).equals(to)) {
      applyToPool(pool, from, to);
    }
    if (!queueFirst && resizesQueue(from, to)) {
      resizeQueue(pool, slots(to));
    }
  }

  private static void applyToPool(LivePool pool, Settings from, Settings to)
      throws ReflectiveOperationException {
    WorkerAttributes attributes = new WorkerAttributes();
    try {
      attributes.imitate(pool.workers());
      requireNonNull(pool.adapter().setter()).apply(pool.executor(), from, to);
    } finally {
      attributes.stop();
    }
  }

  private void resizeQueue(LivePool pool, int slots)
      throws InterruptedException, TimeoutException, ReflectiveOperationException {
    // A setter may return after a detach, when ArrayBlockingQueue has its old code again.
    if (closed) {
      throw new IllegalStateException("the agent has left");
    }
    Collection<?> queue = requireNonNull(pool.queue());
    if (!new ResizableQueue(queue).request(slots)) {
      shrinks.follow(queue);
    }
  }

  private static boolean resizesQueue(Settings from, Settings to) {
    return from.queueCapacity != null && to.queueCapacity != null && slots(from) != slots(to);
  }

  private static int slots(Settings settings) {
    Integer capacity = settings.queueCapacity;
    return capacity == null || capacity == Settings.UNBOUNDED ? Integer.MAX_VALUE : capacity;
  }

  /** Ends the shrinks that still wait. */
  public void close() throws InterruptedException {
    closed = true;
    shrinks.close();
  }
}
