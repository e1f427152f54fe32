package io.poolscope.model;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Everything that is recorded, at one moment. */
public final class Snapshot {
  /** The wall clock, for display only. */
  public final long timeMillis;

  /** Time since the agent started, on a clock that never steps. */
  public final long observedMillis;

  public final List<PoolSnapshot> pools;
  public final List<FailureGroup> failures;
  public final List<DroppedFutures> droppedFutures;
  public final List<Leftover> leftovers;

  /** From live threads, as of the last tick. */
  public final Samples samples;

  public final TestTraces tests;

  public Snapshot(
      long timeMillis,
      long observedMillis,
      List<PoolSnapshot> pools,
      List<FailureGroup> failures,
      List<DroppedFutures> droppedFutures,
      List<Leftover> leftovers) {
    this(
        timeMillis,
        observedMillis,
        pools,
        failures,
        droppedFutures,
        leftovers,
        Samples.NONE,
        TestTraces.NONE);
  }

  private Snapshot(
      long timeMillis,
      long observedMillis,
      List<PoolSnapshot> pools,
      List<FailureGroup> failures,
      List<DroppedFutures> droppedFutures,
      List<Leftover> leftovers,
      Samples samples,
      TestTraces tests) {
    this.tests = tests;
    this.samples = samples;
    this.timeMillis = timeMillis;
    this.observedMillis = observedMillis;
    this.pools = Collections.unmodifiableList(pools);
    this.failures = Collections.unmodifiableList(failures);
    this.droppedFutures = Collections.unmodifiableList(droppedFutures);
    this.leftovers = Collections.unmodifiableList(leftovers);
  }

  public Snapshot with(Samples samples) {
    List<PoolSnapshot> joined = new ArrayList<>(pools);
    joined.replaceAll(
        pool -> pool.isCounted() ? pool : pool.with(samples.census.pools.get(pool.name)));
    return new Snapshot(
        timeMillis, observedMillis, joined, failures, droppedFutures, leftovers, samples, tests);
  }

  public Snapshot with(TestTraces traces) {
    return new Snapshot(
        timeMillis, observedMillis, pools, failures, droppedFutures, leftovers, samples, traces);
  }

  /** A person may give the name with the number that its threads have. */
  public @Nullable PoolSnapshot poolAsTyped(String name) {
    PoolSnapshot pool = pool(name);
    return pool != null ? pool : pool(CountedNames.withoutNumber(name));
  }

  public @Nullable PoolSnapshot pool(String name) {
    for (PoolSnapshot pool : pools) {
      if (pool.name.equals(name)) {
        return pool;
      }
    }
    return null;
  }
}
