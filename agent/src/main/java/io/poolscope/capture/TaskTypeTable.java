package io.poolscope.capture;

import io.poolscope.task.TaskType;
import io.poolscope.task.Tasks;
import java.lang.ref.WeakReference;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicReferenceFieldUpdater;
import org.jspecify.annotations.Nullable;

/**
 * The task types of one pool object. The arrays are never changed, only swapped by compare-and-set,
 * so a type keeps its index and its counters for good.
 */
public final class TaskTypeTable {
  /** With the collector's share. */
  private static final int TYPE_BYTES = 640;

  private static final int CACHED_CLASSES = 16;
  private static final Known EMPTY = new Known(new TaskTypeCounters[0]);
  private static final AtomicReferenceFieldUpdater<TaskTypeTable, Known> KNOWN =
      AtomicReferenceFieldUpdater.newUpdater(TaskTypeTable.class, Known.class, "known");

  private final PoolCapture pool;

  /** Racy: an entry names its class, and a thread that sees one half made finds no class in it. */
  private final @Nullable CachedClass[] cache = new CachedClass[CACHED_CLASSES];

  /** One of those, to be tried first. Most busy pools run one type. */
  private @Nullable CachedClass likely;

  private volatile Known known = EMPTY;

  TaskTypeTable(PoolCapture pool) {
    this.pool = pool;
  }

  public TaskTypeCounters ofTask(Object task) {
    Class<?> code = Tasks.withoutFuture(task).getClass();
    CachedClass first = likely;
    return first != null && first.get() == code ? first.counters : ofTask(task, code);
  }

  private TaskTypeCounters ofTask(Object task, Class<?> code) {
    int slot = System.identityHashCode(code) & (CACHED_CLASSES - 1);
    CachedClass cached = cache[slot];
    return cached != null && cached.get() == code ? cached.counters : lookUp(task, code, slot);
  }

  TaskTypeCounters of(TaskType type) {
    TaskTypeCounters counters = known.find(type);
    return counters != null ? counters : add(type);
  }

  void favour(TaskTypeCounters busiest) {
    for (CachedClass cached : cache) {
      if (cached != null && cached.counters == busiest && cached != likely) {
        likely = cached;
      }
    }
  }

  /** Those that a field now names can no longer be told by their class. */
  public void forgetNamedClasses() {
    likely = null;
    for (int slot = 0; slot < CACHED_CLASSES; slot++) {
      CachedClass cached = cache[slot];
      Class<?> code = cached == null ? null : cached.get();
      if (code != null && !Tasks.isOwnType(code)) {
        cache[slot] = null;
      }
    }
  }

  /** By their index. The array must not be changed. */
  TaskTypeCounters[] all() {
    return known.inOrder;
  }

  private TaskTypeCounters lookUp(Object task, Class<?> code, int slot) {
    TaskTypeCounters counters = of(Tasks.typeOf(task));
    boolean isOwnType = Tasks.isOwnType(code);
    if (!isOwnType && !counters.comesWrapped) {
      counters.comesWrapped = true;
    }
    if (cache[slot] == null && counters.type != TaskType.OTHER && isOwnType) {
      cache[slot] = new CachedClass(code, counters);
    }
    return counters;
  }

  private TaskTypeCounters add(TaskType wanted) {
    boolean paid =
        wanted != TaskType.OTHER
            && known.inOrder.length < TaskType.MAX_IN_A_POOL
            && pool.memory.add(TYPE_BYTES);
    boolean added = false;
    while (true) {
      Known before = known;
      boolean room = paid && before.inOrder.length < TaskType.MAX_IN_A_POOL;
      TaskType type = room || before.find(wanted) != null ? wanted : TaskType.OTHER;
      TaskTypeCounters counters = before.find(type);
      if (counters != null) {
        if (paid && !added) {
          pool.memory.subtract(TYPE_BYTES);
        }
        return counters;
      }
      TaskTypeCounters[] longer = Arrays.copyOf(before.inOrder, before.inOrder.length + 1);
      longer[before.inOrder.length] = new TaskTypeCounters(type, pool, before.inOrder.length);
      added = KNOWN.compareAndSet(this, before, new Known(longer));
    }
  }

  private static final class Known {
    final TaskTypeCounters[] inOrder;
    private final @Nullable TaskTypeCounters[] byHash;

    Known(TaskTypeCounters[] inOrder) {
      this.inOrder = inOrder;
      byHash = new TaskTypeCounters[Integer.highestOneBit(4 * inOrder.length + 1)];
      for (TaskTypeCounters counters : inOrder) {
        int slot = counters.type.hash;
        while (byHash[slot & (byHash.length - 1)] != null) {
          slot++;
        }
        byHash[slot & (byHash.length - 1)] = counters;
      }
    }

    @Nullable TaskTypeCounters find(TaskType type) {
      for (int slot = type.hash; ; slot++) {
        TaskTypeCounters counters = byHash[slot & (byHash.length - 1)];
        if (counters == null || counters.type == type || counters.type.key.equals(type.key)) {
          return counters;
        }
      }
    }
  }

  /** From a class that wraps nothing straight to its counters. */
  private static final class CachedClass extends WeakReference<Class<?>> {
    final TaskTypeCounters counters;

    CachedClass(Class<?> code, TaskTypeCounters counters) {
      super(code);
      this.counters = counters;
    }
  }
}
