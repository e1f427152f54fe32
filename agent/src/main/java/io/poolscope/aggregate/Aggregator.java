package io.poolscope.aggregate;

import io.poolscope.aggregate.timing.Summarizer;
import io.poolscope.aggregate.timing.TimingBatch;
import io.poolscope.aggregate.timing.TimingTap;
import io.poolscope.capture.delta.PackedTimings;
import io.poolscope.capture.delta.PoolDelta;
import io.poolscope.model.Bucket;
import io.poolscope.model.BusinessNames;
import io.poolscope.model.PoolSnapshot;
import io.poolscope.pool.Labels;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/**
 * Turns deltas into snapshots of rows. It has no thread, no clock and no live object: one thread at
 * a time calls it, and says what time it is. A call that runs out of heap is made good by the next.
 */
public final class Aggregator {
  private static final long SECOND = TimeUnit.SECONDS.toNanos(1);

  private final Map<Long, PoolTotals> pools = new HashMap<>();
  private final Summarizer summarizer = new Summarizer();
  private final TimingBatch waits = new TimingBatch();
  private final TimingBatch runs = new TimingBatch();
  private final Map<String, TimingTap> waitTaps = new HashMap<>();
  private final Rows rows;
  private final long startNanos;
  private long tickNanos;

  /** The function gives the first line of a class's method, to tell lambdas of one name apart. */
  public Aggregator(BiFunction<Class<?>, String, @Nullable Integer> firstLine, long startNanos) {
    this.rows = new Rows(firstLine);
    this.startNanos = startNanos;
    this.tickNanos = startNanos;
  }

  /** Once it has returned for a pool's last delta, no other of that pool may follow. */
  public void apply(PoolDelta delta, long now) {
    PoolTotals pool = pools.get(delta.pool.id);
    if (pool == null) {
      pool = new PoolTotals(delta.pool);
      pools.put(delta.pool.id, pool);
    }
    Row row = rows.place(pool, delta.origin, delta.counts == null, now);
    if (row != null && delta.counts != null) {
      pool.addTo(row, delta.counts);
      waits.tap = waitTaps.get(row.name);
      for (PackedTimings timings : delta.counts.timings) {
        pool.addTimings(timings, waits, runs);
      }
      waits.flush();
      runs.flush();
    }
    pool.note(delta, now);
    if (delta.status.isLast()) {
      if (row != null) {
        rows.remove(
            pool, row, delta.status == PoolDelta.Status.ABANDONED && !delta.pool.isPart, now);
      }
      pools.remove(delta.pool.id);
    }
  }

  /** About once a second, after the deltas of the pools that are awake. */
  public List<PoolSnapshot> tick(long now) {
    long nanos = Math.max(1, now - tickNanos);
    int seconds =
        (int) Math.max(1, (now - startNanos) / SECOND - (tickNanos - startNanos) / SECOND);
    tickNanos = now;
    List<Row> all = rows.all();
    for (Row row : all) {
      if (row.passTime(nanos, seconds, now)) {
        row.tick(nanos, seconds, now);
      }
    }
    List<PoolSnapshot> shown = new ArrayList<>(all.size());
    for (Row row : all) {
      PoolSnapshot unchanged = row.unchangedSnapshot();
      shown.add(
          unchanged != null ? unchanged : row.snapshot(rows.businessNames(), summarizer, now));
    }
    return shown;
  }

  /** Between ticks: counts and timings are current, and rates are those of the last tick. */
  public List<PoolSnapshot> snapshot(long now) {
    List<PoolSnapshot> shown = new ArrayList<>();
    for (Row row : rows.all()) {
      shown.add(row.snapshot(rows.businessNames(), summarizer, now));
    }
    return shown;
  }

  /** The pool objects of the row with this name, or of all rows, oldest first. */
  public List<RowMember> members(@Nullable String name) {
    List<RowMember> members = new ArrayList<>();
    for (Row row : rows.all()) {
      if (name == null || name.equals(row.name)) {
        for (PoolTotals pool : row.pools) {
          members.add(new RowMember(row.name, row.nameStable, pool.identity.id));
        }
      }
    }
    return members;
  }

  /** The waits in each of these rows since the last call, if that named it too. */
  public Map<String, List<Bucket>> takeWaits(Set<String> names) {
    waitTaps.keySet().retainAll(names);
    Map<String, List<Bucket>> taken = new HashMap<>();
    waitTaps.forEach((name, tap) -> taken.put(name, tap.take()));
    names.forEach(name -> waitTaps.computeIfAbsent(name, key -> new TimingTap()));
    return taken;
  }

  public void rename(BusinessNames names) {
    rows.use(names);
  }

  /** For what was recorded before the last deltas began to be read, at that time. */
  public Labels labels(long readNanos) {
    return rows.labels(readNanos);
  }

  /** A sentence if rows had to be summed. */
  public @Nullable String problem() {
    return rows.overflow();
  }
}
