package io.poolscope.capture;

import io.poolscope.capture.timing.Arrivals;
import io.poolscope.capture.timing.FifoStamps;
import io.poolscope.capture.timing.IdentityStamps;
import io.poolscope.capture.timing.PoolTimings;
import io.poolscope.capture.timing.StampRing;
import io.poolscope.capture.timing.Stamps;
import io.poolscope.jvm.Frames;
import io.poolscope.jvm.WeakTable;
import io.poolscope.memory.Reservation;
import io.poolscope.memory.Store;
import io.poolscope.model.PoolKind.Trait;
import io.poolscope.model.PoolOrigin;
import io.poolscope.model.RejectionSite;
import io.poolscope.pool.PoolAdapter;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * What the hooks write about one pool object, which it holds weakly. The collector reads it through
 * a {@link PoolCursor}, and keeps nothing of its own here.
 */
public final class PoolCapture extends WeakTable.Entry {
  /** With the collector's share, and without types, workers and stamps. */
  private static final int BYTES = 1536;

  private static final AtomicLong IDS = new AtomicLong();

  public final long id = IDS.incrementAndGet();

  /** Null in a capture for counts alone. */
  public final @Nullable PoolAdapter adapter;

  public final boolean olderThanAgent;
  public final boolean isPart;
  public final PoolNaming naming;
  public final TaskTypeTable types = new TaskTypeTable(this);
  public final PoolWorkers workers = new PoolWorkers();

  final CaptureContext context;
  final Reservation memory = new Reservation(Store.POOLS);
  final boolean delaysTasks;

  final @Nullable String madeByTest;

  /** Null where waits are not taken from a queue's stamps. */
  final @Nullable Stamps stamps;

  /** Stamps of tasks on their way to a new worker. */
  final StampRing firstTasks = new StampRing();

  final PoolTimings timings;
  final AtomicLong toCoreWorker = new AtomicLong();
  final AtomicLong toExtraWorker = new AtomicLong();

  /** Runs whose future was cancelled, or timed out, before they ended. */
  final AtomicLong unwantedRuns = new AtomicLong();

  /** The collector gives it to a pool that is in use. */
  volatile @Nullable Arrivals arrivals;

  volatile @Nullable RejectionSite lastRejection;
  volatile boolean wasShutDown;

  /** The workers that are older than the agent may still lack their captures. */
  volatile boolean adopting;

  /** Hooks set it, and the collector clears it before it looks. */
  volatile boolean active;

  /** Racy: a lost write takes one stack too many, or one a tick later. */
  boolean wantsRejection = true;

  PoolCapture(CaptureContext context, Object pool, PoolAdapter adapter, boolean justMade) {
    super(pool);
    this.context = context;
    this.adapter = adapter;
    this.olderThanAgent = !justMade;
    this.madeByTest = justMade ? context.currentTest() : null;
    this.adopting = !justMade && !adapter.kind().has(Trait.SAMPLED);
    this.isPart = adapter.isPart(pool);
    PoolOrigin origin = adapter.origin(pool);
    this.naming =
        new PoolNaming(this, justMade && origin == null ? Frames.callerOf(pool) : null, origin);
    this.timings = new PoolTimings(context.collector);
    this.delaysTasks = adapter.kind().has(Trait.DELAYS_TASKS);
    Collection<?> queue = delaysTasks ? null : adapter.queue(pool);
    if (queue == null) {
      stamps = adapter.hasOwnQueue() ? new IdentityStamps(context.fullDepth) : null;
    } else if (adapter.isFifo(queue)) {
      stamps = new FifoStamps(queue, adapter.sizeField(queue), workers, context.fullDepth);
    } else {
      stamps = new IdentityStamps(context.fullDepth);
    }
  }

  /** For counts alone: of the pools past the limit, or of what a terminated pool rejects. */
  PoolCapture(CaptureContext context, @Nullable Object pool, PoolOrigin origin) {
    super(pool);
    this.context = context;
    this.adapter = null;
    this.olderThanAgent = false;
    this.madeByTest = null;
    this.isPart = false;
    this.naming = new PoolNaming(this, null, origin);
    this.timings = new PoolTimings(context.collector);
    this.delaysTasks = false;
    this.stamps = null;
  }

  /** Its live threads. */
  public List<Thread> threads() {
    Object pool = get();
    return pool != null && adapter != null && adapter.kind().has(Trait.SAMPLED)
        ? new ArrayList<>(adapter.workers(pool).keySet())
        : workers.threads();
  }

  /** Returns false if the memory budget has no room for it. */
  boolean reserveMemory() {
    return memory.add(
        BYTES + (stamps instanceof IdentityStamps ? IdentityStamps.bytes(context.fullDepth) : 0));
  }

  /**
   * Has the next tick look at the pool. One that sleeps times every submission, so each gets here.
   */
  void markActive() {
    if (!active) {
      active = true;
    }
  }

  /** It allocates nothing. Only a queue in order holds its tasks strongly. */
  void dropStamps() {
    long now = System.nanoTime();
    firstTasks.dropOlderThan(now);
    if (stamps instanceof FifoStamps) {
      stamps.dropOlderThan(now);
    }
  }

  /** Afterwards no task that has a stamp by now is held strongly. For one thread at a time. */
  void releaseTasks() {
    firstTasks.releaseTasks();
    if (stamps != null) {
      stamps.releaseTasks();
    }
  }

  /** Drops its stamps, and gives its memory back. */
  void close() {
    memory.close();
    firstTasks.close();
    if (stamps != null) {
      stamps.close();
    }
  }
}
