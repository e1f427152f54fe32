package io.poolscope.pool;

import io.poolscope.gauge.QueuedTasks;
import io.poolscope.model.GaugeReading;
import io.poolscope.model.PoolKind;
import io.poolscope.model.Settings;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A pool object that has not terminated. It holds the pool strongly, so keep it for a moment only.
 */
public final class LivePool {
  private final String name;
  private final boolean nameStable;
  private final long id;
  private final Object executor;
  private final PoolAdapter adapter;
  private final @Nullable OwnerKind ownerKind;
  private final List<Thread> workers;
  private final Supplier<int[]> arrivals;
  private final @Nullable Settings firstSettings;

  public LivePool(
      String name,
      boolean nameStable,
      long id,
      Object executor,
      PoolAdapter adapter,
      @Nullable OwnerKind ownerKind,
      List<Thread> workers,
      Supplier<int[]> arrivals,
      @Nullable Settings firstSettings) {
    this.firstSettings = firstSettings;
    this.arrivals = arrivals;
    this.name = name;
    this.nameStable = nameStable;
    this.id = id;
    this.executor = executor;
    this.adapter = adapter;
    this.ownerKind = ownerKind;
    this.workers = workers;
  }

  /** The name of its row. */
  public String name() {
    return name;
  }

  public boolean nameStable() {
    return nameStable;
  }

  /** Tells this pool object from every other, also from a later one of the same name. */
  public long id() {
    return id;
  }

  public Object executor() {
    return executor;
  }

  public PoolKind kind() {
    return adapter.kind();
  }

  public PoolAdapter adapter() {
    return adapter;
  }

  /** What may keep a copy of its settings. */
  public @Nullable OwnerKind ownerKind() {
    return ownerKind;
  }

  public GaugeReading read() {
    return adapter.read(executor);
  }

  /** Its settings when the agent first read them. */
  public Settings firstSettings() {
    return firstSettings == null ? read().settings : firstSettings;
  }

  public @Nullable Collection<?> queue() {
    return adapter.queue(executor);
  }

  public List<Thread> workers() {
    return workers;
  }

  /**
   * Submissions in each 10 ms of up to the last minute, oldest first. Empty where they are not
   * kept.
   */
  public int[] arrivals() {
    return arrivals.get();
  }

  public List<Object> queued(int limit) {
    Collection<?> queue = queue();
    return queue == null ? Collections.emptyList() : QueuedTasks.first(queue, limit);
  }
}
