package io.poolscope.aggregate;

import io.poolscope.aggregate.timing.RateWindow;
import io.poolscope.aggregate.timing.Summarizer;
import io.poolscope.capture.delta.PoolDelta;
import io.poolscope.memory.Reservation;
import io.poolscope.memory.Store;
import io.poolscope.model.Admissions;
import io.poolscope.model.BusinessNames;
import io.poolscope.model.GaugeReading;
import io.poolscope.model.History;
import io.poolscope.model.HistoryPoint;
import io.poolscope.model.Instances;
import io.poolscope.model.PoolKind;
import io.poolscope.model.PoolKind.Trait;
import io.poolscope.model.PoolOrigin;
import io.poolscope.model.PoolSnapshot;
import io.poolscope.model.QueueState;
import io.poolscope.model.RejectionSite;
import io.poolscope.model.RunState;
import io.poolscope.model.Settings;
import io.poolscope.model.TaskCounts;
import io.poolscope.model.TaskTypeSnapshot;
import io.poolscope.model.ThreadCounts;
import io.poolscope.model.WaitingTasks;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What is shown under one name: a pool, or the pools of one origin. */
final class Row {
  /** With its snapshot, and without its types and workers. */
  static final int BYTES = 4096 + RowHistory.BYTES;

  /**
   * By then the timings of a row that fell asleep have all aged out, and one more look shows that.
   */
  private static final int MAX_SKIPPED_SECONDS = 50;

  /** Unique, and before the configuration renames it. */
  final String ownName;

  final TypeRows types;
  final Reservation memory = new Reservation(Store.ROWS);

  /** Oldest first. */
  final Set<PoolTotals> pools = new LinkedHashSet<>();

  PoolOrigin origin;
  String name;
  boolean nameStable;
  int created;
  int abandoned;
  long toCoreWorker;
  long toExtraWorker;
  long unwantedRuns;
  long workersStarted;
  long workersEnded;
  long emptySinceNanos;
  @Nullable RejectionSite lastRejection;

  private final RateWindow elapsed = new RateWindow();
  private final TickMeans means = new TickMeans();
  private final BusyTime busyTime = new BusyTime();
  private final RateWindow removals = new RateWindow();
  private final RateWindow unwanted = new RateWindow();
  private final RowHistory history = new RowHistory();
  private PoolKind kind;
  private @Nullable GaugeReading newest;

  private @Nullable PoolSnapshot last;
  private boolean skippedTick;
  private int skippedSeconds;
  private long observedNanos;
  private long unaccountedOfEnded;
  private int largest;
  private int longestQueue;

  Row(String ownName, PoolOrigin origin, PoolKind kind, TypeRows types) {
    this.kind = kind;
    this.ownName = ownName;
    this.name = ownName;
    this.origin = origin;
    this.types = types;
  }

  void add(PoolTotals pool) {
    pools.add(pool);
    pool.row = this;
    created += pool.identity.isInstance ? 1 : 0;
    if (pool.identity.isInstance || pool.identity.isPart) {
      kind = pool.identity.kind;
    }
  }

  /** A pool that has left keeps its share of the peaks and of the ledger. */
  void remove(PoolTotals pool, long now) {
    GaugeReading reading = pool.reading;
    if (reading != null) {
      largest = Math.max(largest, reading.threads.largest == null ? 0 : reading.threads.largest);
      newest = pools.size() == 1 ? reading : newest;
    }
    last = null;
    longestQueue = Math.max(longestQueue, pool.longestQueue);
    unaccountedOfEnded += pool.unaccounted == null ? 0 : pool.unaccounted;
    pools.remove(pool);
    emptySinceNanos = now;
  }

  /** Whether a pool of it may still take tasks. */
  boolean isInUse() {
    for (PoolTotals pool : pools) {
      if (pool.reading != null && pool.reading.state == RunState.RUNNING) {
        return true;
      }
    }
    return false;
  }

  /**
   * Returns whether the row is awake, and so needs a {@link #tick}. The two stand apart because the
   * JIT would spend half a second on compiling them together, in a JVM that does nothing.
   */
  boolean passTime(long nanos, int seconds, long now) {
    observedNanos += nanos;
    elapsed.tick(observedNanos);
    skippedTick =
        last != null
            && (skippedSeconds < MAX_SKIPPED_SECONDS
                || last.runTime.samples + last.queueWait.samples == 0)
            && isAsleep(now);
    if (skippedTick) {
      skippedSeconds = Math.min(History.SECONDS, skippedSeconds + seconds);
      history.repeat(seconds);
    }
    return !skippedTick;
  }

  void tick(long nanos, int seconds, long now) {
    ageTimings();
    long submitted = 0;
    long completed = 0;
    long rejected = 0;
    long removed = 0;
    for (TypeRow type : types.each()) {
      type.tick(seconds);
      submitted += type.submissions.inLastTick();
      completed += type.completions.inLastTick();
      rejected += type.rejections.inLastTick();
      removed += type.removed;
    }
    removals.tick(removed);
    unwanted.tick(unwantedRuns);
    GaugeSum gauges = new GaugeSum(pools, now);
    float perSecond = 1e9f / nanos;
    means.tick(types.each());
    HistoryPoint point =
        new HistoryPoint(
            submitted * perSecond,
            completed * perSecond,
            rejected * perSecond,
            removals.inLastTick() * perSecond,
            unwanted.inLastTick() * perSecond,
            gauges.due == null ? -1 : gauges.due,
            gauges.threads == null ? -1 : gauges.threads,
            busyTime.mean(types.each(), pools, nanos, gauges),
            means.waitMillis,
            means.runMillis);
    history.add(point, seconds);
  }

  /** Gives all of its memory back. */
  void close() {
    memory.close();
    types.close();
    history.close();
  }

  private boolean isAsleep(long now) {
    for (PoolTotals pool : pools) {
      if (!pool.asleep) {
        return false;
      }
    }
    return !history.get().isEmpty()
        && (!pools.isEmpty() || now - emptySinceNanos > PoolDelta.SLEEP_NANOS);
  }

  /** Before new samples are merged, which would otherwise be aged along with the old ones. */
  void ageTimings() {
    if (skippedSeconds > 0) {
      for (TypeRow type : types.each()) {
        type.age(skippedSeconds);
      }
      skippedSeconds = 0;
    }
  }

  void forgetSnapshot() {
    last = null;
  }

  /** Null unless the tick has found the row asleep. */
  @Nullable PoolSnapshot unchangedSnapshot() {
    return last == null || !skippedTick ? null : last.with(history.get());
  }

  PoolSnapshot snapshot(BusinessNames names, Summarizer summarizer, long now) {
    ageTimings();
    last = describe(names, summarizer, now);
    return last;
  }

  private PoolSnapshot describe(BusinessNames names, Summarizer summarizer, long now) {
    GaugeSum gauges = new GaugeSum(pools, now);
    for (PoolTotals pool : pools) {
      GaugeReading reading = pool.reading;
      boolean isOutranked =
          pool.identity.isPart
              ? gauges.instances > 0
              : reading != null && reading.state != RunState.RUNNING && gauges.running > 0;
      newest = reading == null || isOutranked ? newest : reading;
    }
    GaugeReading shown = newest;
    boolean known = shown != null;
    largest = Math.max(largest, gauges.largest == null ? 0 : gauges.largest);
    longestQueue = Math.max(longestQueue, gauges.longestQueue);
    double rateSeconds = elapsed.inWindow() / 1e9;
    List<TaskTypeSnapshot> taskTypes = types.snapshot(names, rateSeconds, summarizer);
    TaskTypeSnapshot all =
        taskTypes.size() == 1
            ? taskTypes.get(0)
            : types.all.snapshot(name, rateSeconds, summarizer);
    TaskCounts counts = all.tasks;
    WorkerSnapshots listed = new WorkerSnapshots(pools);
    QueueState queue =
        shown != null && shown.queue.type != null
            ? new QueueState(
                shown.queue.type,
                gauges.queued,
                gauges.due,
                gauges.cancelled,
                longestQueue,
                shown.queue.requestedCapacity)
            : new QueueState(null, null, null, null, null, null);
    // It follows from the counts, which a sampled pool lacks.
    WaitingTasks waiting =
        kind.has(Trait.SAMPLED)
            ? WaitingTasks.NONE
            : WaitingTasks.of(kind, queue, listed.workers, history.get());
    boolean hasWorkers = !kind.has(Trait.THREAD_PER_TASK);
    return new PoolSnapshot(
        name,
        nameStable,
        kind,
        known ? gauges.state : RunState.RUNNING,
        origin.createdBy,
        new Instances(
            Math.max(created, gauges.instances == 0 && kind.has(Trait.MADE_OF_PARTS) ? 1 : 0),
            gauges.running,
            gauges.stopping,
            abandoned,
            gauges.idle,
            gauges.stoppingMillis),
        shown == null ? Settings.NONE : shown.settings,
        new ThreadCounts(
            known ? gauges.threads : null,
            gauges.active,
            known ? Integer.valueOf(largest) : null,
            shown == null ? null : pools.isEmpty() ? shown.threads.ceiling : gauges.ceiling,
            hasWorkers ? Long.valueOf(workersStarted) : null,
            hasWorkers ? Long.valueOf(workersEnded) : null),
        queue,
        new TaskCounts(
            counts.submitted,
            counts.completed,
            counts.failed,
            counts.rejected,
            counts.removed,
            gauges.unaccounted == null || !known
                ? null
                : Long.valueOf(gauges.unaccounted + unaccountedOfEnded)),
        kind.has(Trait.ADMITS_IN_STAGES)
            ? new Admissions(
                toCoreWorker,
                Math.max(0, counts.submitted - counts.rejected - toCoreWorker - toExtraWorker),
                toExtraWorker)
            : null,
        all.perSecond,
        waiting.oldestSeconds() == 0 ? all.queueWait : types.all.waitsWith(waiting, summarizer),
        all.runTime,
        Collections.unmodifiableList(taskTypes),
        Collections.unmodifiableList(listed.workers),
        history.get(),
        lastRejection,
        listed.keepsJvmAlive);
  }
}
