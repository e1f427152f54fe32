package io.poolscope.collect;

import io.poolscope.aggregate.Aggregator;
import io.poolscope.aggregate.RowMember;
import io.poolscope.capture.Capture;
import io.poolscope.capture.PoolCapture;
import io.poolscope.capture.PoolTable;
import io.poolscope.capture.delta.PoolDelta;
import io.poolscope.model.ApplicationPackages;
import io.poolscope.model.Bucket;
import io.poolscope.model.BusinessNames;
import io.poolscope.model.PoolSnapshot;
import io.poolscope.model.Snapshot;
import io.poolscope.pool.Labels;
import io.poolscope.pool.LivePool;
import io.poolscope.pool.LivePools;
import io.poolscope.pool.PoolCatalog;
import io.poolscope.task.NameFields;
import io.poolscope.task.Tasks;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Reads a delta from each pool's capture, and gives it to the aggregator. All of its state is
 * guarded by its monitor, which no hook ever takes.
 */
final class Collector implements LivePools {
  /** Pool objects whose arrivals are kept. */
  private static final int MAX_ARRIVALS = 64;

  private static final int MAX_PROBLEMS = 10;

  /** In ticks, for the tables in which a dead entry costs a few bytes and no figure. */
  private static final int SWEEP_EVERY = 8;

  private final Capture capture;
  private final PoolCatalog catalog;
  private final Supplier<ApplicationPackages> application;
  private final Aggregator aggregator;

  /** By the pool's id, oldest first. */
  private final Map<Long, PoolReader> readers = new LinkedHashMap<>();

  private final Set<String> problems = new LinkedHashSet<>();
  private final long startNanos;
  private long tickNanos;
  private long ticks;

  Collector(
      Capture capture,
      PoolCatalog catalog,
      Supplier<ApplicationPackages> application,
      Aggregator aggregator,
      long startNanos) {
    this.application = application;
    this.capture = capture;
    this.catalog = catalog;
    this.aggregator = aggregator;
    this.startNanos = startNanos;
    this.tickNanos = startNanos;
  }

  synchronized Snapshot tick() {

    long now = System.nanoTime();
    collect(now, true);
    double seconds = Math.max(1, now - tickNanos) / 1e9;
    tickNanos = now;
    ticks++;
    int withArrivals = 0;
    for (PoolReader reader : readers.values()) {
      withArrivals += reader.plan(now, seconds, ticks, withArrivals < MAX_ARRIVALS) ? 1 : 0;
    }
    capture.failures.sweep(now);
    capture.droppedFutures.sweep(now);
    Tasks.sweepNotes();
    if (ticks % SWEEP_EVERY == 0) {
      capture.pools.sweep();
      Tasks.sweepClasses();
      // A hook may have cached one just as the configuration changed.
      forgetNamedClasses();
    }
    if (capture.leftovers != null) {
      capture.leftovers.tick(application);
    }
    return assemble(aggregator.tick(now), now, false);
  }

  synchronized Snapshot snapshot(boolean exiting) {
    long now = System.nanoTime();
    collect(now, false);
    return assemble(aggregator.snapshot(now), now, exiting);
  }

  /** Between ticks, when a hook has said that work is piling up. */
  synchronized void catchUp() {
    long now = System.nanoTime();
    collect(now, false);
    capture.failures.sweep(now);
  }

  /** A hook that ran out of heap may have left a pool followed and not announced. */
  synchronized void recover() {
    capture.pools.forEachFollowed(this::follow);
  }

  synchronized Map<String, List<Bucket>> takeWaits(Set<String> rows) {
    return aggregator.takeWaits(rows);
  }

  synchronized void rename(BusinessNames names) {
    aggregator.rename(names);
    NameFields.use(names.taskFields());
    forgetNamedClasses();
  }

  private void forgetNamedClasses() {
    if (NameFields.areConfigured()) {
      capture.pools.forEachFollowed(pool -> pool.types.forgetNamedClasses());
    }
  }

  synchronized List<String> problems() {
    List<String> all = new ArrayList<>(problems);
    String overflow = aggregator.problem();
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
    takeFresh();
    for (PoolReader reader : readers.values()) {
      if (reader.changesRow()) {
        collect(System.nanoTime(), false);
        break;
      }
    }
    List<LivePool> live = new ArrayList<>();
    for (RowMember member : aggregator.members(name)) {
      PoolReader reader = readers.get(member.poolId);
      LivePool pool = reader == null ? null : reader.live(member, catalog);
      if (pool != null) {
        live.add(pool);
      }
    }
    return live;
  }

  private void takeFresh() {
    for (int i = 0; i < PoolTable.MAX_FOLLOWED && capture.pools.passFresh(this::follow); i++) {}
  }

  private void follow(PoolCapture pool) {
    if (!readers.containsKey(pool.id)) {
      PoolReader reader = new PoolReader(pool, capture.pools, catalog.kindOfSums());
      readers.put(reader.id(), reader);
    }
  }

  /**
   * Pools that have a row come first: whether one has ended decides if a new one takes over its
   * row.
   */
  private void collect(long now, boolean isTick) {
    capture.sweepKinds(isTick);
    takeFresh();
    List<PoolReader> unnamed = new ArrayList<>();
    for (PoolReader reader : new ArrayList<>(readers.values())) {
      if (reader.wasNamed()) {
        collect(reader, now, isTick);
      } else {
        unnamed.add(reader);
      }
    }
    for (PoolReader reader : unnamed) {
      collect(reader, now, isTick);
    }
  }

  private void collect(PoolReader reader, long now, boolean isTick) {
    try {
      if (isTick && !reader.updateIdleState(now)) {
        return;
      }

      PoolDelta delta = reader.read(now);
      aggregator.apply(delta, now);
      reader.confirm(delta);
      if (delta.status.isLast()) {
        readers.remove(reader.id());
        reader.close();
      }
    } catch (RuntimeException | LinkageError e) {
      // A pool of an unexpected make must not hide the others.
      if (problems.size() < MAX_PROBLEMS) {
        problems.add("A pool could not be read (" + e.getClass().getName() + ").");
      }
    }
  }

  private Snapshot assemble(List<PoolSnapshot> pools, long now, boolean exiting) {
    Labels labels = aggregator.labels(now);
    return new Snapshot(
            System.currentTimeMillis(),
            TimeUnit.NANOSECONDS.toMillis(now - startNanos),
            pools,
            capture.failures.snapshot(labels, exiting),
            capture.droppedFutures.snapshot(labels, exiting),
            capture.leftovers == null
                ? Collections.emptyList()
                : capture.leftovers.snapshot(labels, exiting))
        .with(capture.testTraces(labels, exiting));
  }
}
