package io.poolscope.collect;

import io.poolscope.aggregate.PoolTotals;
import io.poolscope.aggregate.Row;
import io.poolscope.aggregate.Rows;
import io.poolscope.aggregate.timing.Summarizer;
import io.poolscope.capture.Arrivals;
import io.poolscope.capture.PoolCapture;
import io.poolscope.capture.PoolTable;
import io.poolscope.capture.TaskTypeCounters;
import io.poolscope.capture.TimingBudget;
import io.poolscope.capture.TimingHandover;
import io.poolscope.capture.WorkerCapture;
import io.poolscope.capture.failure.DroppedFutureCounters;
import io.poolscope.capture.failure.Failures;
import io.poolscope.capture.threadlocal.Leftovers;
import io.poolscope.model.BusinessNames;
import io.poolscope.model.GaugeReading;
import io.poolscope.model.PoolSnapshot;
import io.poolscope.model.RunState;
import io.poolscope.model.Snapshot;
import io.poolscope.pool.LivePool;
import io.poolscope.pool.LivePools;
import io.poolscope.task.Tasks;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Carries what the hooks wrote over into rows. All of its state is guarded by its monitor, which no
 * hook ever takes.
 */
final class Collector implements LivePools {
  private static final long SECOND = TimeUnit.SECONDS.toNanos(1);

  /** Pool objects whose arrivals are kept, at 25 KB each. */
  private static final int MAX_ARRIVALS = 64;

  /** In ticks, for the tables in which a dead entry costs a few bytes and no figure. */
  private static final int SWEEP_EVERY = 8;

  private final PoolTable pools;
  private final TimingHandover handover;
  private final Failures failures;
  private final DroppedFutureCounters drops;
  private final @Nullable Leftovers leftovers;
  private final Rows rows;
  private final Set<PoolCapture> records = new LinkedHashSet<>();
  private final Set<String> problems = new LinkedHashSet<>();
  private final long startNanos;
  private final Summarizer summarizer = new Summarizer();
  private long tickNanos;
  private long ticks;

  Collector(
      PoolTable pools,
      TimingHandover handover,
      Failures failures,
      DroppedFutureCounters drops,
      @Nullable Leftovers leftovers,
      Rows rows,
      long startNanos) {
    this.pools = pools;
    this.handover = handover;
    this.failures = failures;
    this.drops = drops;
    this.leftovers = leftovers;
    this.rows = rows;
    this.startNanos = startNanos;
    this.tickNanos = startNanos;
  }

  synchronized Snapshot snapshot(boolean exiting) {
    long now = System.nanoTime();
    collect(now, false);
    return assemble(now, false, exiting);
  }

  /** Between ticks, when a hook has said that work is piling up. */
  synchronized void catchUp() {
    long now = System.nanoTime();
    collect(now, false);
    failures.sweep(now);
  }

  synchronized Snapshot tick() {
    long now = System.nanoTime();
    collect(now, true);
    long nanos = Math.max(1, now - tickNanos);
    int seconds =
        (int) Math.max(1, (now - startNanos) / SECOND - (tickNanos - startNanos) / SECOND);
    tickNanos = now;
    ticks++;
    for (Row row : rows.all()) {
      if (row.passTime(nanos, seconds, now)) {
        row.tick(nanos, seconds, now);
      }
    }
    TimingBudget.share(records, nanos / 1e9);
    int withArrivals = 0;
    for (PoolCapture capture : records) {
      withArrivals += steer(capture, now, withArrivals < MAX_ARRIVALS) ? 1 : 0;
    }
    failures.sweep(now);
    Tasks.sweepCancelled();
    if (ticks % SWEEP_EVERY == 0) {
      pools.sweep();
      Tasks.sweep();
    }
    if (leftovers != null) {
      leftovers.tick();
    }
    return assemble(now, true, false);
  }

  synchronized void rename(BusinessNames names) {
    rows.use(names);
  }

  synchronized List<String> problems() {
    List<String> all = new ArrayList<>(problems);
    String overflow = rows.overflow();
    if (overflow != null) {
      all.add(overflow);
    }
    return all;
  }

  @Override
  public List<LivePool> all() {
    return live(null);
  }

  @Override
  public List<LivePool> named(String row) {
    return live(row);
  }

  private synchronized List<LivePool> live(@Nullable String name) {
    long now = System.nanoTime();
    takeFresh();
    for (PoolCapture capture : records) {
      rows.place(capture, now);
    }
    List<LivePool> live = new ArrayList<>();
    for (Row row : rows.all()) {
      if (name != null && !name.equals(row.name)) {
        continue;
      }
      for (PoolCapture capture : row.records) {
        Object pool = capture.get();
        GaugeReading reading = capture.harvest.reading;
        if (pool != null
            && capture.adapter != null
            && (reading == null || reading.state != RunState.TERMINATED)) {
          live.add(
              new LivePool(
                  row.name,
                  row.nameStable,
                  capture.id,
                  pool,
                  capture.adapter,
                  threadsOf(capture),
                  () -> arrivalsOf(capture),
                  capture.harvest.firstSettings));
        }
      }
    }
    return live;
  }

  private static int[] arrivalsOf(PoolCapture capture) {
    Arrivals arrivals = capture.arrivals;
    return arrivals == null ? new int[0] : arrivals.upTo(System.nanoTime());
  }

  private static List<Thread> threadsOf(PoolCapture capture) {
    List<Thread> threads = new ArrayList<>();
    for (WorkerCapture worker : capture.workers) {
      Thread thread = worker.thread.get();
      if (thread != null && !worker.ended) {
        threads.add(thread);
      }
    }
    return threads;
  }

  private void takeFresh() {
    for (int i = 0; i < PoolTable.MAX_FOLLOWED; i++) {
      if (!pools.passFresh(records::add)) {
        return;
      }
    }
  }

  /** A hook that ran out of heap may have left a pool followed and not announced. */
  synchronized void recover() {
    pools.forEachFollowed(records::add);
  }

  private void collect(long now, boolean isTick) {
    takeFresh();
    for (Iterator<PoolCapture> each = records.iterator(); each.hasNext(); ) {
      PoolCapture capture = each.next();
      try {
        if (isTick) {
          capture.harvest.takePulse(now);
        }
        if (!(isTick && capture.harvest.asleep) && collect(capture, now)) {
          each.remove();
        }
      } catch (RuntimeException | LinkageError e) {
        // A pool of an unexpected make must not hide the others.
        if (problems.size() < 10) {
          problems.add("A pool could not be read (" + e.getClass().getName() + ").");
        }
      }
    }

    handover.drain(
        chunk -> {
          Row row = rows.place(chunk.pool, now);
          if (row != null) {
            chunk.mergeInto(row);
          }
        });
  }

  /** Returns whether the pool is over and done with. */
  private boolean collect(PoolCapture capture, long now) {
    PoolTotals harvest = capture.harvest;
    boolean collected = capture != pools.overflow && capture.get() == null;
    if (collected && harvest.hasCounts()) {
      capture.origin();
    }
    Row row = rows.place(capture, now);
    boolean counted = row != null && !rows.isProvisional(row);
    if (row != null && counted) {
      harvest.collectInto(row, now);
    } else {
      harvest.read(now);
    }
    GaugeReading reading = harvest.reading;
    boolean terminated =
        capture != pools.overflow
            && (capture.adapter == null
                || (reading != null && reading.state == RunState.TERMINATED));
    if (harvest.unfollowedNanos == null
        && (collected || (terminated && capture.workers.isEmpty()))) {
      pools.unfollow(capture);
      harvest.unfollowedNanos = now;
      if (row != null && !terminated && !capture.wasShutDown) {
        row.abandoned++;
      }
    }
    // A hook may have found the record just before it was taken away.
    if (harvest.unfollowedNanos == null
        || !(collected || now - harvest.unfollowedNanos > SECOND / 4)) {
      return false;
    }
    pools.dropFromNearby(capture);
    if (row != null && counted) {
      row.remove(capture, now);
    } else if (row != null) {
      rows.leaveProvisional(row, capture);
    }
    return true;
  }

  /** Tells the hooks what to do until the next tick. Returns whether arrivals are kept. */
  private boolean steer(PoolCapture capture, long now, boolean roomForArrivals) {
    GaugeReading reading = capture.harvest.reading;
    boolean waiting = reading != null && reading.queue.due != null && reading.queue.due > 0;
    if (waiting && ticks % 5 == 0) {
      for (TaskTypeCounters lane : capture.lanes()) {
        lane.wantsSite = true;
      }
    }
    capture.wantsRejection = true;
    capture.firstTasks.dropOlderThan(now - 60 * SECOND);
    Arrivals arrivals = capture.arrivals;
    if (arrivals != null) {
      arrivals.clearAhead(now);
    } else if (roomForArrivals
        && capture.harvest.submitted >= 20
        && capture.harvest.stoppingSinceNanos == null) {
      capture.arrivals = new Arrivals(now);
    }
    return capture.arrivals != null;
  }

  private Snapshot assemble(long now, boolean isTick, boolean exiting) {
    List<PoolSnapshot> shown = new ArrayList<>();
    for (Row row : rows.all()) {
      PoolSnapshot unchanged = isTick ? row.unchangedSnapshot() : null;
      shown.add(
          unchanged != null ? unchanged : row.snapshot(rows.businessNames(), summarizer, now));
    }
    return new Snapshot(
        System.currentTimeMillis(),
        TimeUnit.NANOSECONDS.toMillis(now - startNanos),
        shown,
        failures.snapshot(rows, exiting),
        drops.snapshot(rows),
        leftovers == null ? Collections.emptyList() : leftovers.snapshot(rows));
  }
}
