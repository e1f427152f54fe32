package io.poolscope.capture;

import io.poolscope.aggregate.PoolTotals;
import io.poolscope.gauge.Queues;
import io.poolscope.jvm.WeakTable;
import io.poolscope.model.PoolKind;
import io.poolscope.model.PoolOrigin;
import io.poolscope.model.RejectionSite;
import io.poolscope.pool.PoolAdapter;
import io.poolscope.pool.PoolAdapters;
import io.poolscope.pool.PoolNames;
import io.poolscope.task.TaskType;
import io.poolscope.task.Tasks;
import io.poolscope.task.Trail;
import java.lang.ref.WeakReference;
import java.util.Collection;
import java.util.Objects;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.atomic.AtomicReferenceFieldUpdater;
import org.jspecify.annotations.Nullable;

/** What the hooks know of one pool object, which it holds weakly. */
public final class PoolCapture extends WeakTable.Entry {
  private static final int MAX_WORKERS_LOOKED_AT = 64;
  private static final AtomicLong IDS = new AtomicLong();
  private static final AtomicReferenceFieldUpdater<PoolCapture, TaskTypeTable> LANES =
      AtomicReferenceFieldUpdater.newUpdater(PoolCapture.class, TaskTypeTable.class, "lanes");

  private static final AtomicReferenceFieldUpdater<PoolCapture, PoolOrigin> ORIGIN =
      AtomicReferenceFieldUpdater.newUpdater(PoolCapture.class, PoolOrigin.class, "origin");

  public final long id = IDS.incrementAndGet();

  /** Null in the record that sums the pools past the limit. */
  public final @Nullable PoolAdapter adapter;

  final boolean scheduled;

  /** Null where waits are not taken from stamps. */
  public final @Nullable Stamps stamps;

  /** Stamps of tasks on their way to a new worker. */
  public final StampList firstTasks = new StampList();

  public final ConcurrentLinkedQueue<WorkerCapture> workers = new ConcurrentLinkedQueue<>();
  public final AtomicLong workersStarted = new AtomicLong();
  public final AtomicLong toCoreWorker = new AtomicLong();
  public final AtomicLong toExtraWorker = new AtomicLong();
  public final AtomicReference<@Nullable TimingBuffer> guestSamples = new AtomicReference<>();
  public final PoolTotals harvest = new PoolTotals(this);

  public volatile @Nullable Arrivals arrivals;
  public volatile @Nullable RejectionSite lastRejection;
  public volatile boolean wasShutDown;

  /** The workers that are older than the agent may still lack their records. */
  volatile boolean adopting;

  final AtomicInteger liveWorkers = new AtomicInteger();
  public volatile boolean stirred;
  public boolean wantsRejection = true;
  public int longestQueue;
  int deferredInARow;

  private final @Nullable StackTraceElement creator;
  private final @Nullable Shortcut[] shortcuts = new Shortcut[16];
  private @Nullable Shortcut busiest;

  // For wrapped tasks, which have no shortcut. Racy: any value gives the right lane.
  private @Nullable TaskTypeCounters busiestLane;
  private Trail trail = Trail.NONE;

  private volatile TaskTypeTable lanes = TaskTypeTable.EMPTY;
  private volatile @Nullable PoolOrigin origin;

  PoolCapture(
      Object pool, PoolAdapter adapter, @Nullable StackTraceElement creator, int fullDepth) {
    super(pool);
    this.adapter = adapter;
    // A copy, since from JDK 9 a fresh frame can hold its class.
    this.creator =
        creator == null
            ? null
            : new StackTraceElement(
                creator.getClassName(),
                creator.getMethodName(),
                creator.getFileName(),
                creator.getLineNumber());
    this.scheduled = adapter.kind(pool) == PoolKind.SCHEDULED;
    Collection<?> queue = scheduled ? null : adapter.queue(pool);
    if (queue == null) {
      stamps = null;
    } else {
      stamps =
          Queues.isFifo(queue)
              ? new FifoStamps(this, queue, fullDepth)
              : new IdentityStamps(this, fullDepth);
    }
  }

  /** A record with no pool of its own, for counts alone. */
  public PoolCapture(@Nullable Object pool, PoolOrigin origin) {
    super(pool);
    this.adapter = null;
    this.creator = null;
    this.scheduled = false;
    this.stamps = null;
    this.origin = origin;
  }

  public TaskTypeCounters[] lanes() {
    return lanes.inOrder;
  }

  public TaskTypeCounters lane(TaskType type) {
    TaskTypeCounters lane = lanes.find(type);
    return lane != null ? lane : addLane(type);
  }

  public TaskTypeCounters laneOf(Object task) {
    Class<?> code = Tasks.withoutFuture(task).getClass();
    Shortcut likely = busiest;
    return likely != null && likely.get() == code ? likely.lane : laneOf(task, code);
  }

  private TaskTypeCounters laneOf(Object task, Class<?> code) {
    int slot = System.identityHashCode(code) & (shortcuts.length - 1);
    Shortcut shortcut = shortcuts[slot];
    return shortcut != null && shortcut.get() == code ? shortcut.lane : findLane(task, code, slot);
  }

  private TaskTypeCounters findLane(Object task, Class<?> code, int slot) {
    Trail known = trail;
    TaskType type = Tasks.typeOf(task, known);
    TaskTypeCounters likely = busiestLane;
    TaskTypeCounters lane = likely != null && likely.type == type ? likely : lane(type);
    if (lane == likely && lane.type == type && known.type != type) {
      trail = Trail.of(task, type);
    }
    if (shortcuts[slot] == null && Tasks.isOwnType(code, known) && lane.type != TaskType.OTHER) {
      shortcuts[slot] = new Shortcut(code, lane);
    }
    return lane;
  }

  /** For the collector. Most hot pools run one type of task, which is then tried first. */
  void favourBusiestLane() {
    for (Shortcut shortcut : shortcuts) {
      if (shortcut != null
          && (busiest == null || shortcut.lane.pace.perSecond > busiest.lane.pace.perSecond)) {
        busiest = shortcut;
      }
    }
    for (TaskTypeCounters lane : lanes()) {
      if (busiestLane == null || lane.pace.perSecond > busiestLane.pace.perSecond) {
        busiestLane = lane;
      }
    }
  }

  private TaskTypeCounters addLane(TaskType wanted) {
    while (true) {
      TaskTypeTable known = lanes;
      TaskType type =
          known.inOrder.length < TaskTypeTable.MAX_TYPES || known.find(wanted) != null
              ? wanted
              : TaskType.OTHER;
      TaskTypeCounters lane = known.find(type);
      if (lane != null) {
        return lane;
      }
      LANES.compareAndSet(this, known, known.plus(type));
    }
  }

  public boolean isNamed() {
    return origin != null;
  }

  /** Settles the name for good, with what is known by now. */
  public PoolOrigin origin() {
    PoolOrigin settled = origin;
    if (settled != null) {
      return settled;
    }
    Object pool = get();
    return nameAfter(pool == null || adapter == null ? null : adapter.threadName(pool));
  }

  PoolOrigin nameAfter(@Nullable String threadName) {
    PoolOrigin settled = origin;
    if (settled == null) {
      ORIGIN.compareAndSet(this, null, originFrom(threadName));
      settled = Objects.requireNonNull(origin);
    }
    return settled;
  }

  /** The name of a pool that has no thread yet. It is final if no thread could change it. */
  public PoolOrigin originSoFar() {
    Object factory = threadFactory();
    boolean isFinal =
        PoolAdapters.beanName(factory, get()) != null
            || (creator != null
                && factory != null
                && factory
                    .getClass()
                    .getName()
                    .equals("java.util.concurrent.Executors$DefaultThreadFactory"));
    return isFinal || isNamed() ? nameAfter(null) : PoolNames.provisional(originFrom(null));
  }

  private PoolOrigin originFrom(@Nullable String threadName) {
    return PoolNames.originOf(PoolAdapters.beanName(threadFactory(), get()), threadName, creator);
  }

  private @Nullable Object threadFactory() {
    Object pool = get();
    return pool == null || adapter == null ? null : adapter.threadFactory(pool);
  }

  /**
   * Has the next tick look at the pool. One that sleeps times every submission, so each gets here.
   */
  void stir() {
    if (!stirred) {
      stirred = true;
    }
  }

  public void noteQueueLength(int length) {
    if (length > longestQueue) {
      longestQueue = length;
    }
  }

  /** Of a large pool it is assumed, since a hook cannot look at every worker. */
  boolean mayHaveIdleWorkers(long atLeast) {
    int live = liveWorkers.get();
    if (live > MAX_WORKERS_LOOKED_AT) {
      return atLeast <= live;
    }
    long idle = 0;
    for (WorkerCapture worker : workers) {
      if (!worker.isBusy() && ++idle >= atLeast) {
        return true;
      }
    }
    return false;
  }

  /**
   * From a class that wraps nothing straight to its lane. A thread that sees it half made finds no
   * class in it.
   */
  private static final class Shortcut extends WeakReference<Class<?>> {
    final TaskTypeCounters lane;

    Shortcut(Class<?> code, TaskTypeCounters lane) {
      super(code);
      this.lane = lane;
    }
  }
}
