package io.poolscope.record;

import io.poolscope.model.BusinessNames;
import io.poolscope.model.PoolSnapshot;
import io.poolscope.model.RunState;
import io.poolscope.model.Snapshot;
import io.poolscope.pool.LivePool;
import io.poolscope.pool.LivePools;
import io.poolscope.pool.Reading;
import io.poolscope.pool.Tasks;
import io.poolscope.record.failure.Drops;
import io.poolscope.record.failure.Failures;
import io.poolscope.record.local.Sightings;
import io.poolscope.record.timing.Summarizer;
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

  private final Pools pools;
  private final Handover handover;
  private final Failures failures;
  private final Drops drops;
  private final @Nullable Sightings sightings;
  private final Rows rows;
  private final Set<PoolRecord> records = new LinkedHashSet<>();
  private final Set<String> problems = new LinkedHashSet<>();
  private final long startNanos;
  private final Summarizer summarizer = new Summarizer();
  private long tickNanos;
  private long ticks;

  Collector(
      Pools pools,
      Handover handover,
      Failures failures,
      Drops drops,
      @Nullable Sightings sightings,
      Rows rows,
      long startNanos) {
    this.pools = pools;
    this.handover = handover;
    this.failures = failures;
    this.drops = drops;
    this.sightings = sightings;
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
    for (PoolRecord record : records) {
      withArrivals += steer(record, now, withArrivals < MAX_ARRIVALS) ? 1 : 0;
    }
    failures.sweep(now);
    Tasks.sweepCancelled();
    if (ticks % SWEEP_EVERY == 0) {
      pools.sweep();
      Tasks.sweep();
    }
    if (sightings != null) {
      sightings.tick();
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
    for (PoolRecord record : records) {
      rows.place(record, now);
    }
    List<LivePool> live = new ArrayList<>();
    for (Row row : rows.all()) {
      if (name != null && !name.equals(row.name)) {
        continue;
      }
      for (PoolRecord record : row.records) {
        Object pool = record.get();
        Reading reading = record.harvest.reading;
        if (pool != null
            && record.adapter != null
            && (reading == null || reading.state != RunState.TERMINATED)) {
          live.add(
              new LivePool(
                  row.name,
                  row.nameStable,
                  record.id,
                  pool,
                  record.adapter,
                  threadsOf(record),
                  () -> arrivalsOf(record),
                  record.harvest.firstSettings));
        }
      }
    }
    return live;
  }

  private static int[] arrivalsOf(PoolRecord record) {
    Arrivals arrivals = record.arrivals;
    return arrivals == null ? new int[0] : arrivals.upTo(System.nanoTime());
  }

  private static List<Thread> threadsOf(PoolRecord record) {
    List<Thread> threads = new ArrayList<>();
    for (WorkerRecord worker : record.workers) {
      Thread thread = worker.thread.get();
      if (thread != null && !worker.ended) {
        threads.add(thread);
      }
    }
    return threads;
  }

  private void takeFresh() {
    for (int i = 0; i < Pools.MAX_FOLLOWED; i++) {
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
    for (Iterator<PoolRecord> each = records.iterator(); each.hasNext(); ) {
      PoolRecord record = each.next();
      try {
        if (isTick) {
          record.harvest.takePulse(now);
        }
        if (!(isTick && record.harvest.asleep) && collect(record, now)) {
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
  private boolean collect(PoolRecord record, long now) {
    Harvest harvest = record.harvest;
    boolean collected = record != pools.overflow && record.get() == null;
    if (collected && harvest.hasCounts()) {
      record.origin();
    }
    Row row = rows.place(record, now);
    boolean counted = row != null && !rows.isProvisional(row);
    if (row != null && counted) {
      harvest.collectInto(row, now);
    } else {
      harvest.read(now);
    }
    Reading reading = harvest.reading;
    boolean terminated =
        record != pools.overflow
            && (record.adapter == null
                || (reading != null && reading.state == RunState.TERMINATED));
    if (harvest.unfollowedNanos == null
        && (collected || (terminated && record.workers.isEmpty()))) {
      pools.unfollow(record);
      harvest.unfollowedNanos = now;
      if (row != null && !terminated && !record.wasShutDown) {
        row.abandoned++;
      }
    }
    // A hook may have found the record just before it was taken away.
    if (harvest.unfollowedNanos == null
        || !(collected || now - harvest.unfollowedNanos > SECOND / 4)) {
      return false;
    }
    pools.dropFromNearby(record);
    if (row != null && counted) {
      row.remove(record, now);
    } else if (row != null) {
      rows.leaveProvisional(row, record);
    }
    return true;
  }

  /** Tells the hooks what to do until the next tick. Returns whether arrivals are kept. */
  private boolean steer(PoolRecord record, long now, boolean roomForArrivals) {
    Reading reading = record.harvest.reading;
    boolean waiting = reading != null && reading.queue.due != null && reading.queue.due > 0;
    if (waiting && ticks % 5 == 0) {
      for (Lane lane : record.lanes()) {
        lane.wantsSite = true;
      }
    }
    record.wantsRejection = true;
    record.firstTasks.dropOlderThan(now - 60 * SECOND);
    Arrivals arrivals = record.arrivals;
    if (arrivals != null) {
      arrivals.clearAhead(now);
    } else if (roomForArrivals
        && record.harvest.submitted >= 20
        && record.harvest.stoppingSinceNanos == null) {
      record.arrivals = new Arrivals(now);
    }
    return record.arrivals != null;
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
        sightings == null ? Collections.emptyList() : sightings.snapshot(rows));
  }
}
