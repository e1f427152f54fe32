package io.poolscope.model;

import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One row: a pool, or the pools of one name made in one place. */
public final class PoolSnapshot {
  public final String name;
  public final boolean nameStable;
  public final PoolKind kind;
  public final RunState state;
  public final @Nullable String createdBy;
  public final Instances instances;
  public final Settings settings;
  public final ThreadCounts threads;
  public final QueueState queue;

  /** They mean nothing unless the pool {@link #isCounted}. */
  public final TaskCounts tasks;

  public final @Nullable Admissions admissions;

  /** Null until the pool has been observed for a tick. */
  public final @Nullable Rates perSecond;

  public final Timing queueWait;
  public final Timing runTime;
  public final List<TaskTypeSnapshot> taskTypes;
  public final List<WorkerSnapshot> workers;
  public final History history;
  public final @Nullable RejectionSite lastRejection;

  /** One of its workers is no daemon. */
  public final boolean keepsJvmAlive;

  public PoolSnapshot(
      String name,
      boolean nameStable,
      PoolKind kind,
      RunState state,
      @Nullable String createdBy,
      Instances instances,
      Settings settings,
      ThreadCounts threads,
      QueueState queue,
      TaskCounts tasks,
      @Nullable Admissions admissions,
      @Nullable Rates perSecond,
      Timing queueWait,
      Timing runTime,
      List<TaskTypeSnapshot> taskTypes,
      List<WorkerSnapshot> workers,
      History history,
      @Nullable RejectionSite lastRejection,
      boolean keepsJvmAlive) {
    this.name = name;
    this.nameStable = nameStable;
    this.kind = kind;
    this.state = state;
    this.createdBy = createdBy;
    this.instances = instances;
    this.settings = settings;
    this.threads = threads;
    this.queue = queue;
    this.tasks = tasks;
    this.admissions = admissions;
    this.perSecond = perSecond;
    this.queueWait = queueWait;
    this.runTime = runTime;
    this.taskTypes = taskTypes;
    this.workers = workers;
    this.history = history;
    this.lastRejection = lastRejection;
    this.keepsJvmAlive = keepsJvmAlive;
  }

  /** The reserved name under which pools or task types past their limit are summed. */
  public static final String OTHER = "~other";

  /** For a pool of which nothing is known but its threads. */
  public static PoolSnapshot ofThreads(ThreadGroupSnapshot group) {
    return new PoolSnapshot(
        group.name,
        true,
        new PoolKind("dumped", PoolKind.Trait.SAMPLED),
        RunState.RUNNING,
        null,
        new Instances(1, 1, 0, 0, 0, null),
        Settings.NONE,
        new ThreadCounts(group.size, group.working, null, null, null, null),
        new QueueState(null, null, null, null, null, null),
        new TaskCounts(0, 0, 0, 0, 0, null),
        null,
        null,
        Timing.EMPTY,
        Timing.EMPTY,
        Collections.emptyList(),
        Collections.emptyList(),
        group.history,
        null,
        false);
  }

  /** Those that the pool has promised to a server's own loops, such as acceptors and selectors. */
  public int leasedThreads() {
    return kind.has(PoolKind.Trait.GROWS_BEFORE_QUEUEING)
            && threads.ceiling != null
            && settings.max != null
        ? Math.max(0, settings.max - threads.ceiling)
        : 0;
  }

  public boolean isCounted() {
    return !kind.has(PoolKind.Trait.SAMPLED);
  }

  /** The load on each is then not known. */
  public boolean sumsSeveralPools() {
    return instances.running > 1 || name.equals(OTHER);
  }

  /** It reaches max before any task waits. */
  public boolean growsFirst() {
    return kind.has(PoolKind.Trait.GROWS_BEFORE_QUEUEING)
        || Objects.equals(settings.queueCapacity, 0);
  }

  /** The same a little later. */
  public PoolSnapshot with(History longer) {
    return with(threads, perSecond, workers, longer);
  }

  /**
   * For a pool that is not counted: with what the looks at its threads have found, if there were
   * any.
   */
  PoolSnapshot with(@Nullable SampledPool sampled) {
    Integer active = sampled == null ? null : sampled.threads.working;
    return with(
        new ThreadCounts(threads.size, active, threads.largest, threads.ceiling, null, null),
        null,
        sampled == null ? Collections.emptyList() : sampled.workers,
        sampled == null ? History.empty() : sampled.threads.history);
  }

  private PoolSnapshot with(
      ThreadCounts threads,
      @Nullable Rates perSecond,
      List<WorkerSnapshot> workers,
      History history) {
    return new PoolSnapshot(
        name,
        nameStable,
        kind,
        state,
        createdBy,
        instances,
        settings,
        threads,
        queue,
        tasks,
        admissions,
        perSecond,
        queueWait,
        runTime,
        taskTypes,
        workers,
        history,
        lastRejection,
        keepsJvmAlive);
  }
}
