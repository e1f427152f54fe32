package io.poolscope.record;

import io.poolscope.model.PoolKind;
import io.poolscope.model.RejectionSite;
import io.poolscope.pool.Adapters;
import io.poolscope.pool.Origin;
import io.poolscope.pool.PoolAdapter;
import io.poolscope.pool.PoolNames;
import io.poolscope.pool.Queues;
import io.poolscope.pool.TaskType;
import io.poolscope.pool.Tasks;
import io.poolscope.pool.Trail;
import io.poolscope.pool.WeakTable;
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
final class PoolRecord extends WeakTable.Entry {
  private static final int MAX_WORKERS_LOOKED_AT = 64;
  private static final AtomicLong IDS = new AtomicLong();
  private static final AtomicReferenceFieldUpdater<PoolRecord, Lanes> LANES =
      AtomicReferenceFieldUpdater.newUpdater(PoolRecord.class, Lanes.class, "lanes");

  private static final AtomicReferenceFieldUpdater<PoolRecord, Origin> ORIGIN =
      AtomicReferenceFieldUpdater.newUpdater(PoolRecord.class, Origin.class, "origin");

  final long id = IDS.incrementAndGet();

  /** Null in the record that sums the pools past the limit. */
  final @Nullable PoolAdapter adapter;

  final boolean scheduled;

  /** Null where waits are not taken from stamps. */
  final @Nullable Stamps stamps;

  /** Stamps of tasks on their way to a new worker. */
  final StampList firstTasks = new StampList();

  final ConcurrentLinkedQueue<WorkerRecord> workers = new ConcurrentLinkedQueue<>();
  final AtomicLong workersStarted = new AtomicLong();
  final AtomicLong toCoreWorker = new AtomicLong();
  final AtomicLong toExtraWorker = new AtomicLong();
  final AtomicReference<@Nullable SampleChunk> guestSamples = new AtomicReference<>();
  final Harvest harvest = new Harvest(this);

  volatile @Nullable Arrivals arrivals;
  volatile @Nullable RejectionSite lastRejection;
  volatile boolean wasShutDown;

  /** The workers that are older than the agent may still lack their records. */
  volatile boolean adopting;

  final AtomicInteger liveWorkers = new AtomicInteger();
  volatile boolean stirred;
  boolean wantsRejection = true;
  int longestQueue;
  int deferredInARow;

  private final @Nullable StackTraceElement creator;
  private final @Nullable Shortcut[] shortcuts = new Shortcut[16];
  private @Nullable Shortcut busiest;

  // For wrapped tasks, which have no shortcut. Racy: any value gives the right lane.
  private @Nullable Lane busiestLane;
  private Trail trail = Trail.NONE;

  private volatile Lanes lanes = Lanes.EMPTY;
  private volatile @Nullable Origin origin;

  PoolRecord(Object pool, PoolAdapter adapter, @Nullable StackTraceElement creator, int fullDepth) {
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
  PoolRecord(@Nullable Object pool, Origin origin) {
    super(pool);
    this.adapter = null;
    this.creator = null;
    this.scheduled = false;
    this.stamps = null;
    this.origin = origin;
  }

  Lane[] lanes() {
    return lanes.inOrder;
  }

  Lane lane(TaskType type) {
    Lane lane = lanes.find(type);
    return lane != null ? lane : addLane(type);
  }

  Lane laneOf(Object task) {
    Class<?> code = Tasks.withoutFuture(task).getClass();
    Shortcut likely = busiest;
    return likely != null && likely.get() == code ? likely.lane : laneOf(task, code);
  }

  private Lane laneOf(Object task, Class<?> code) {
    int slot = System.identityHashCode(code) & (shortcuts.length - 1);
    Shortcut shortcut = shortcuts[slot];
    return shortcut != null && shortcut.get() == code ? shortcut.lane : findLane(task, code, slot);
  }

  private Lane findLane(Object task, Class<?> code, int slot) {
    Trail known = trail;
    TaskType type = Tasks.typeOf(task, known);
    Lane likely = busiestLane;
    Lane lane = likely != null && likely.type == type ? likely : lane(type);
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
    for (Lane lane : lanes()) {
      if (busiestLane == null || lane.pace.perSecond > busiestLane.pace.perSecond) {
        busiestLane = lane;
      }
    }
  }

  private Lane addLane(TaskType wanted) {
    while (true) {
      Lanes known = lanes;
      TaskType type =
          known.inOrder.length < Lanes.MAX_TYPES || known.find(wanted) != null
              ? wanted
              : TaskType.OTHER;
      Lane lane = known.find(type);
      if (lane != null) {
        return lane;
      }
      LANES.compareAndSet(this, known, known.plus(type));
    }
  }

  boolean isNamed() {
    return origin != null;
  }

  /** Settles the name for good, with what is known by now. */
  Origin origin() {
    Origin settled = origin;
    if (settled != null) {
      return settled;
    }
    Object pool = get();
    return nameAfter(pool == null || adapter == null ? null : adapter.threadName(pool));
  }

  Origin nameAfter(@Nullable String threadName) {
    Origin settled = origin;
    if (settled == null) {
      ORIGIN.compareAndSet(this, null, originFrom(threadName));
      settled = Objects.requireNonNull(origin);
    }
    return settled;
  }

  /** The name of a pool that has no thread yet. It is final if no thread could change it. */
  Origin originSoFar() {
    Object factory = threadFactory();
    boolean isFinal =
        Adapters.beanName(factory, get()) != null
            || (creator != null
                && factory != null
                && factory
                    .getClass()
                    .getName()
                    .equals("java.util.concurrent.Executors$DefaultThreadFactory"));
    return isFinal || isNamed() ? nameAfter(null) : PoolNames.provisional(originFrom(null));
  }

  private Origin originFrom(@Nullable String threadName) {
    return PoolNames.originOf(Adapters.beanName(threadFactory(), get()), threadName, creator);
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

  void noteQueueLength(int length) {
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
    for (WorkerRecord worker : workers) {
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
    final Lane lane;

    Shortcut(Class<?> code, Lane lane) {
      super(code);
      this.lane = lane;
    }
  }
}
