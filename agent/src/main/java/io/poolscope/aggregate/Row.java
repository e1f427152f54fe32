package io.poolscope.aggregate;

import io.poolscope.aggregate.timing.RateWindow;
import io.poolscope.aggregate.timing.Summarizer;
import io.poolscope.capture.PoolCapture;
import io.poolscope.capture.TaskTypeCounters;
import io.poolscope.model.Admissions;
import io.poolscope.model.BusinessNames;
import io.poolscope.model.GaugeReading;
import io.poolscope.model.History;
import io.poolscope.model.HistoryPoint;
import io.poolscope.model.Instances;
import io.poolscope.model.PoolKind;
import io.poolscope.model.PoolOrigin;
import io.poolscope.model.PoolSnapshot;
import io.poolscope.model.QueueState;
import io.poolscope.model.RejectionSite;
import io.poolscope.model.RunState;
import io.poolscope.model.Settings;
import io.poolscope.model.TaskCounts;
import io.poolscope.model.TaskTypeSnapshot;
import io.poolscope.model.ThreadCounts;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What is shown under one name: a pool, or the pools of one origin. Only the collector uses it. */
public final class Row {

  /**
   * By then the timings of a row that fell asleep have all aged out, and one more look shows that.
   */
  private static final int MAX_SKIPPED_SECONDS = 50;

  /** Unique, and before the configuration renames it. */
  final String ownName;

  final TypeRows types;

  /** Oldest first. */
  public final Set<PoolCapture> records = new LinkedHashSet<>();

  PoolOrigin origin;
  public String name;
  public boolean nameStable;
  int created;
  public int abandoned;
  long toCoreWorker;
  long toExtraWorker;
  long workersStarted;
  long workersEnded;
  long emptySinceNanos;
  @Nullable RejectionSite lastRejection;

  private final RateWindow elapsed = new RateWindow();
  private final TickMeans means = new TickMeans();
  private PoolKind kind = PoolKind.THREAD_POOL;
  private @Nullable GaugeReading newest;
  private History history = History.empty();
  private @Nullable PoolSnapshot last;
  private boolean skippedTick;
  private int skippedSeconds;
  private long observedNanos;
  private long unaccountedOfEnded;
  private int largest;
  private int longestQueue;

  Row(String ownName, PoolOrigin origin, TypeRows types) {
    this.ownName = ownName;
    this.name = ownName;
    this.origin = origin;
    this.types = types;
  }

  public TypeRow typeRow(TaskTypeCounters lane) {
    if (lane.row == null) {
      lane.row = types.of(lane.type);
    }
    return lane.row;
  }

  void add(PoolCapture capture) {
    records.add(capture);
    capture.harvest.row = this;
    Object pool = capture.get();
    if (capture.adapter != null) {
      created++;
      kind = pool == null ? kind : capture.adapter.kind(pool);
    }
  }

  /** A pool that has left keeps its share of the peaks and of the ledger. */
  public void remove(PoolCapture capture, long now) {
    PoolTotals harvest = capture.harvest;
    GaugeReading reading = harvest.reading;
    if (reading != null) {
      largest = Math.max(largest, reading.threads.largest == null ? 0 : reading.threads.largest);
      newest = records.size() == 1 ? reading : newest;
    }
    last = null;
    longestQueue = Math.max(longestQueue, capture.longestQueue);
    unaccountedOfEnded += harvest.unaccounted == null ? 0 : harvest.unaccounted;
    records.remove(capture);
    emptySinceNanos = now;
  }

  /** Whether a pool of it may still take tasks. */
  boolean isInUse() {
    for (PoolCapture capture : records) {
      Object pool = capture.get();
      if (pool != null
          && capture.adapter != null
          && capture.adapter.read(pool).state == RunState.RUNNING) {
        return true;
      }
    }
    return false;
  }

  /**
   * Returns whether the row is awake, and so needs a {@link #tick}. The two stand apart because the
   * JIT would spend half a second on compiling them together, in a JVM that does nothing.
   */
  public boolean passTime(long nanos, int seconds, long now) {
    observedNanos += nanos;
    elapsed.tick(observedNanos);
    skippedTick =
        last != null
            && (skippedSeconds < MAX_SKIPPED_SECONDS
                || last.runTime.samples + last.queueWait.samples == 0)
            && isAsleep(now);
    if (skippedTick) {
      skippedSeconds = Math.min(History.SECONDS, skippedSeconds + seconds);
      extendHistory(history.get(history.size() - 1), seconds);
    }
    return !skippedTick;
  }

  public void tick(long nanos, int seconds, long now) {
    ageTimings();
    long submitted = 0;
    long completed = 0;
    long rejected = 0;
    for (TypeRow type : types.each()) {
      type.tick(seconds);
      submitted += type.submissions.inLastTick();
      completed += type.completions.inLastTick();
      rejected += type.rejections.inLastTick();
    }
    GaugeSum gauges = new GaugeSum(records, now);
    float perSecond = 1e9f / nanos;
    means.tick(types.each());
    HistoryPoint point =
        new HistoryPoint(
            submitted * perSecond,
            completed * perSecond,
            rejected * perSecond,
            gauges.due == null ? -1 : gauges.due,
            gauges.threads == null ? -1 : gauges.threads,
            gauges.active,
            means.waitMillis,
            means.runMillis);
    HistoryPoint before = history.isEmpty() ? point : history.get(history.size() - 1);
    boolean stillIdle =
        submitted + completed == 0
            && before.submitted + before.completed == 0
            && Float.isNaN(before.meanWaitMillis)
            && Float.isNaN(point.meanWaitMillis)
            && before.queued == point.queued
            && before.threads == point.threads
            && before.active == point.active;
    extendHistory(stillIdle ? before : point, seconds);
  }

  private void extendHistory(HistoryPoint point, int seconds) {
    for (int i = 0; i < Math.min(seconds, History.SECONDS); i++) {
      history = history.plus(point);
    }
  }

  private boolean isAsleep(long now) {
    for (PoolCapture capture : records) {
      if (!capture.harvest.asleep) {
        return false;
      }
    }
    return !history.isEmpty()
        && (!records.isEmpty() || now - emptySinceNanos > PoolTotals.SLEEP_NANOS);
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
  public @Nullable PoolSnapshot unchangedSnapshot() {
    return last == null || !skippedTick ? null : last.with(history);
  }

  public PoolSnapshot snapshot(BusinessNames names, Summarizer summarizer, long now) {
    ageTimings();
    last = describe(names, summarizer, now);
    return last;
  }

  private PoolSnapshot describe(BusinessNames names, Summarizer summarizer, long now) {
    GaugeSum gauges = new GaugeSum(records, now);
    for (PoolCapture capture : records) {
      GaugeReading reading = capture.harvest.reading;
      newest =
          reading == null || (reading.state != RunState.RUNNING && gauges.running > 0)
              ? newest
              : reading;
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
    WorkerSnapshots crew = new WorkerSnapshots(this, now);
    boolean hasQueue = shown != null && shown.queue.type != null;
    boolean admitsInStages =
        kind == PoolKind.THREAD_POOL || kind == PoolKind.SCHEDULED || kind == PoolKind.TOMCAT;
    return new PoolSnapshot(
        name,
        nameStable,
        kind,
        known ? gauges.state : RunState.RUNNING,
        origin.createdBy,
        new Instances(
            created,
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
            shown == null ? null : records.isEmpty() ? shown.threads.ceiling : gauges.ceiling,
            kind == PoolKind.PER_TASK ? null : Long.valueOf(workersStarted),
            kind == PoolKind.PER_TASK ? null : Long.valueOf(workersEnded)),
        shown != null && hasQueue
            ? new QueueState(
                shown.queue.type,
                gauges.queued,
                gauges.due,
                gauges.cancelled,
                longestQueue,
                shown.queue.requestedCapacity)
            : new QueueState(null, null, null, null, null, null),
        new TaskCounts(
            counts.submitted,
            counts.completed,
            counts.failed,
            counts.rejected,
            counts.removed,
            gauges.unaccounted == null || !known
                ? null
                : Long.valueOf(gauges.unaccounted + unaccountedOfEnded)),
        admitsInStages
            ? new Admissions(
                toCoreWorker,
                Math.max(0, counts.submitted - counts.rejected - toCoreWorker - toExtraWorker),
                toExtraWorker)
            : null,
        all.perSecond,
        all.queueWait,
        all.runTime,
        Collections.unmodifiableList(taskTypes),
        Collections.unmodifiableList(crew.workers),
        history,
        lastRejection,
        crew.keepsJvmAlive);
  }
}
