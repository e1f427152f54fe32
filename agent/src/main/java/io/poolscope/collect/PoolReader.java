package io.poolscope.collect;

import io.poolscope.aggregate.RowMember;
import io.poolscope.capture.PoolCapture;
import io.poolscope.capture.PoolCursor;
import io.poolscope.capture.PoolTable;
import io.poolscope.capture.delta.PoolCounts;
import io.poolscope.capture.delta.PoolDelta;
import io.poolscope.capture.delta.PoolIdentity;
import io.poolscope.capture.delta.TypeCounts;
import io.poolscope.capture.timing.Arrivals;
import io.poolscope.memory.Reservation;
import io.poolscope.memory.Store;
import io.poolscope.model.GaugeReading;
import io.poolscope.model.PoolKind;
import io.poolscope.model.PoolOrigin;
import io.poolscope.model.RunState;
import io.poolscope.model.Settings;
import io.poolscope.pool.LivePool;
import io.poolscope.pool.PoolAdapter;
import io.poolscope.pool.PoolCatalog;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Looks at one pool object: its capture, and the pool itself. Only the collector uses it. */
final class PoolReader {
  /** The first virtual thread of a JVM has many classes to load before it has a name. */
  private static final long FIRST_THREAD_NANOS = TimeUnit.SECONDS.toNanos(3);

  /** A hook may have found the capture just before it was taken away. */
  private static final long LATE_HOOK_NANOS = TimeUnit.MILLISECONDS.toNanos(250);

  /** In ticks, for what happens to a sleeping pool without a submission, such as a resize. */
  private static final int LOOK_EVERY = 4;

  /** In ticks, for the line that submits to a pool whose tasks wait. */
  private static final int SITES_EVERY = 5;

  private static final int MIN_TASKS_FOR_ARRIVALS = 20;

  final PoolCapture capture;

  private final PoolTable pools;
  private final PoolCursor cursor;
  private final PoolIdentity identity;
  private final Reservation arrivalMemory = new Reservation(Store.ARRIVALS);
  private @Nullable PoolOrigin provisional;
  private @Nullable GaugeReading reading;
  private @Nullable Settings firstSettings;
  private @Nullable Long threadlessSinceNanos;
  private @Nullable Long unfollowedNanos;
  private boolean wasRead;
  private boolean wasNamed;
  private int busy;
  private long submitted;
  private long fingerprint = -1;
  private long changedNanos;
  private int skippedLooks;
  private boolean asleep;
  private boolean toldAsleep;

  PoolReader(PoolCapture capture, PoolTable pools, PoolKind kindOfSums) {
    PoolAdapter adapter = capture.adapter;
    this.capture = capture;
    this.pools = pools;
    this.cursor = new PoolCursor(capture);
    this.identity =
        new PoolIdentity(
            capture.id,
            adapter == null ? kindOfSums : adapter.kind(),
            adapter != null && !capture.isPart,
            capture.isPart,
            capture.olderThanAgent);
  }

  Long id() {
    return identity.id;
  }

  /** Whether a delta has given it its final name. */
  boolean wasNamed() {
    return wasNamed;
  }

  /** Whether the next delta would put it into another row. */
  boolean changesRow() {
    return !wasRead || (!wasNamed && capture.naming.isSettled());
  }

  /** Once a tick. Returns whether the tick needs a delta. */
  boolean updateIdleState(long now) {
    if (!cursor.takeActive() && asleep && ++skippedLooks % LOOK_EVERY != 0) {
      return !toldAsleep;
    }
    Object pool = capture.get();
    long latest =
        cursor.fingerprint()
            + (asleep && pool != null && capture.adapter != null
                ? hashOf(capture.adapter.read(pool))
                : hashOf(reading));
    if (latest != fingerprint) {
      fingerprint = latest;
      changedNanos = now;
    }
    asleep =
        now - changedNanos > PoolDelta.SLEEP_NANOS
            && busy == 0
            && unfollowedNanos == null
            && (capture.adapter == null || (pool != null && isIdle(reading)));
    toldAsleep &= asleep;
    return !toldAsleep;
  }

  private static int hashOf(@Nullable GaugeReading gauges) {
    return gauges == null
        ? 0
        : Objects.hash(
            gauges.state.name(),
            gauges.settings,
            gauges.threads.size,
            gauges.threads.active,
            gauges.queue.size);
  }

  private static boolean isIdle(@Nullable GaugeReading gauges) {
    return gauges != null
        && gauges.state == RunState.RUNNING
        && (gauges.threads.active == null || gauges.threads.active == 0)
        && (gauges.queue.size == null || gauges.queue.size == 0);
  }

  /** Counts come before gauges, as a task's end comes before the next one's start. */
  PoolDelta read(long now) {
    Object pool = capture.get();
    boolean collected = pool == null && capture != pools.overflow;
    PoolOrigin origin = origin(collected || unfollowedNanos != null, now);
    PoolCounts counts = provisional != null ? null : cursor.read(now);
    GaugeReading latest =
        pool == null || capture.adapter == null ? null : capture.adapter.read(pool);
    if (counts != null) {
      note(counts);
    }
    if (latest != null) {
      note(latest, now);
    }
    return new PoolDelta(identity, origin, counts, latest, status(collected, now));
  }

  /** After the aggregator has taken the delta. */
  void confirm(PoolDelta delta) {
    wasRead = true;
    wasNamed = delta.counts != null;
    toldAsleep = delta.status == PoolDelta.Status.ASLEEP;
  }

  private PoolOrigin origin(boolean isEnding, long now) {
    if (provisional == null && !capture.naming.isSettled()) {
      provisional = capture.naming.originSoFar();
    }
    // Tasks without a thread: the name waits a moment, in case one is just starting.
    if (provisional == null
        || capture.naming.isSettled()
        || !capture.workers.isEmpty()
        || !capture.threads().isEmpty()
        || (cursor.hasCounts() && (isEnding || hasWaitedForThread(now)))) {
      PoolOrigin settled = capture.naming.origin();
      provisional = null;
      return settled;
    }
    return provisional;
  }

  private boolean hasWaitedForThread(long now) {
    threadlessSinceNanos = threadlessSinceNanos == null ? now : threadlessSinceNanos;
    return now - threadlessSinceNanos >= FIRST_THREAD_NANOS;
  }

  private void note(PoolCounts counts) {
    busy = counts.workers.busy;
    submitted = 0;
    for (TypeCounts type : counts.types) {
      submitted += type.tasks.submitted;
    }
  }

  private void note(GaugeReading latest, long now) {
    reading = latest;
    firstSettings = firstSettings == null ? latest.settings : firstSettings;
    // A submitter may be between its stamp and its offer, so fresh stamps stay.
    if (latest.queue.size != null && latest.queue.size == 0) {
      cursor.dropStampsOlderThan(now - PoolDelta.REST_NANOS);
    }
  }

  private PoolDelta.Status status(boolean collected, long now) {
    boolean terminated = capture != pools.overflow && (capture.adapter == null || hasTerminated());
    if (unfollowedNanos == null && (collected || (terminated && capture.workers.isEmpty()))) {
      pools.unfollow(capture);
      unfollowedNanos = now;
    }
    if (unfollowedNanos == null) {
      return asleep ? PoolDelta.Status.ASLEEP : PoolDelta.Status.AWAKE;
    }
    if (!collected && now - unfollowedNanos <= LATE_HOOK_NANOS) {
      return PoolDelta.Status.AWAKE;
    }
    return terminated || cursor.wasShutDown() ? PoolDelta.Status.ENDED : PoolDelta.Status.ABANDONED;
  }

  private boolean hasTerminated() {
    return reading != null && reading.state == RunState.TERMINATED;
  }

  /** Tells the hooks what to do until the next tick. Returns whether arrivals are kept. */
  boolean plan(long now, double seconds, long tick, boolean mayKeepArrivals) {
    GaugeReading gauges = reading;
    if (!asleep) {
      boolean waiting = gauges != null && gauges.queue.due != null && gauges.queue.due > 0;
      cursor.plan(now, seconds, waiting && tick % SITES_EVERY == 0);
    }
    Arrivals arrivals = cursor.arrivals();
    if (arrivals != null) {
      arrivals.clearAhead(now);
    } else if (mayKeepArrivals
        && identity.kind.canBeReplayed()
        && submitted >= MIN_TASKS_FOR_ARRIVALS
        && gauges != null
        && gauges.state == RunState.RUNNING
        && arrivalMemory.add(Arrivals.BYTES)) {
      cursor.keep(new Arrivals(now));
    }
    return cursor.arrivals() != null;
  }

  /** Null if the pool is gone or has terminated. */
  @Nullable LivePool live(RowMember member, PoolCatalog catalog) {
    Object pool = capture.get();
    PoolAdapter adapter = capture.adapter;
    return pool == null || adapter == null || hasTerminated()
        ? null
        : new LivePool(
            member.name,
            member.nameStable,
            capture.id,
            pool,
            adapter,
            catalog.ownerKindOf(adapter.kind()),
            capture.threads(),
            this::arrivals,
            firstSettings);
  }

  private int[] arrivals() {
    Arrivals arrivals = cursor.arrivals();
    return arrivals == null ? new int[0] : arrivals.upTo(System.nanoTime());
  }

  /** After its last delta. */
  void close() {
    arrivalMemory.close();
    pools.forget(capture);
  }
}
