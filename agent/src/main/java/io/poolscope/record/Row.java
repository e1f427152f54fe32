package io.poolscope.record;

import io.poolscope.model.Admissions;
import io.poolscope.model.BusinessNames;
import io.poolscope.model.History;
import io.poolscope.model.HistoryPoint;
import io.poolscope.model.Instances;
import io.poolscope.model.PoolKind;
import io.poolscope.model.PoolSnapshot;
import io.poolscope.model.QueueState;
import io.poolscope.model.RejectionSite;
import io.poolscope.model.RunState;
import io.poolscope.model.Settings;
import io.poolscope.model.TaskCounts;
import io.poolscope.model.TaskTypeSnapshot;
import io.poolscope.model.ThreadCounts;
import io.poolscope.model.WorkerSnapshot;
import io.poolscope.pool.Origin;
import io.poolscope.pool.Reading;
import io.poolscope.record.timing.RateWindow;
import io.poolscope.record.timing.Summarizer;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** What is shown under one name: a pool, or the pools of one origin. Only the collector uses it. */
final class Row {
  /** Workers listed for a row. All of them are counted. */
  private static final int MAX_WORKERS_SHOWN = 5000;

  /** Unique, and before the configuration renames it. */
  final String ownName;

  final TypeRows types;

  /** Oldest first. */
  final Set<PoolRecord> records = new LinkedHashSet<>();

  Origin origin;
  String name;
  boolean nameStable;
  int created;
  int abandoned;
  long toCoreWorker;
  long toExtraWorker;
  long workersStarted;
  long workersEnded;
  long emptySinceNanos;
  @Nullable RejectionSite lastRejection;

  private final RateWindow elapsed = new RateWindow();
  private final Means means = new Means();
  private PoolKind kind = PoolKind.THREAD_POOL;
  private @Nullable Reading newest;
  private History history = History.empty();
  private long observedNanos;
  private long unaccountedOfEnded;
  private int largest;
  private int longestQueue;

  Row(String ownName, Origin origin, TypeRows types) {
    this.ownName = ownName;
    this.name = ownName;
    this.origin = origin;
    this.types = types;
  }

  TypeRow typeRow(Lane lane) {
    if (lane.row == null) {
      lane.row = types.of(lane.type);
    }
    return lane.row;
  }

  void add(PoolRecord record) {
    records.add(record);
    record.harvest.row = this;
    Object pool = record.get();
    if (record.adapter != null) {
      created++;
      kind = pool == null ? kind : record.adapter.kind(pool);
    }
  }

  /** A pool that has left keeps its share of the peaks and of the ledger. */
  void remove(PoolRecord record, long now) {
    Harvest harvest = record.harvest;
    Reading last = harvest.reading;
    if (last != null) {
      largest = Math.max(largest, last.threads.largest == null ? 0 : last.threads.largest);
      newest = records.size() == 1 ? last : newest;
    }
    longestQueue = Math.max(longestQueue, record.longestQueue);
    unaccountedOfEnded += harvest.unaccounted == null ? 0 : harvest.unaccounted;
    records.remove(record);
    emptySinceNanos = now;
  }

  /** Whether a pool of it may still take tasks. */
  boolean isInUse() {
    for (PoolRecord record : records) {
      Object pool = record.get();
      if (pool != null
          && record.adapter != null
          && record.adapter.read(pool).state == RunState.RUNNING) {
        return true;
      }
    }
    return false;
  }

  void tick(long nanos, int seconds, long now) {
    observedNanos += nanos;
    elapsed.tick(observedNanos);
    long submitted = 0;
    long completed = 0;
    long rejected = 0;
    for (TypeRow type : types.each()) {
      type.tick(seconds);
      submitted += type.submissions.inLastTick();
      completed += type.completions.inLastTick();
      rejected += type.rejections.inLastTick();
    }
    Gauges gauges = new Gauges(records, now);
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
    for (int i = 0; i < Math.min(seconds, History.SECONDS); i++) {
      history = history.plus(stillIdle ? before : point);
    }
  }

  PoolSnapshot snapshot(BusinessNames names, Summarizer summarizer, long now) {
    Gauges gauges = new Gauges(records, now);
    for (PoolRecord record : records) {
      Reading reading = record.harvest.reading;
      newest =
          reading == null || (reading.state != RunState.RUNNING && gauges.running > 0)
              ? newest
              : reading;
    }
    Reading shown = newest;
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
    List<WorkerSnapshot> workers = new ArrayList<>();
    boolean keepsJvmAlive = listWorkers(workers, now);
    boolean hasQueue = shown != null && shown.queue.size != null;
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
            workersStarted,
            workersEnded),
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
        taskTypes,
        workers,
        history,
        lastRejection,
        keepsJvmAlive);
  }

  /** Returns whether one of them is no daemon. */
  private boolean listWorkers(List<WorkerSnapshot> workers, long now) {
    boolean keepsJvmAlive = false;
    for (PoolRecord record : records) {
      for (WorkerRecord worker : record.workers) {
        Thread thread = worker.thread.get();
        if (thread != null && !worker.ended && workers.size() < MAX_WORKERS_SHOWN) {
          keepsJvmAlive |= !thread.isDaemon();
          workers.add(snapshot(worker, thread, now));
        }
      }
    }
    return keepsJvmAlive;
  }

  private WorkerSnapshot snapshot(WorkerRecord worker, Thread thread, long now) {
    if ((worker.runSeen & 1) == 0) {
      return new WorkerSnapshot(
          worker.threadId,
          thread.getName(),
          thread.getState(),
          false,
          null,
          worker.runSeen,
          null,
          false);
    }
    boolean timed = worker.timed;
    long age = Math.max(0, now - (timed ? worker.startNanos : worker.runSeenNanos));
    String task = worker.anonymous ? null : typeRow(worker.currentLane()).name;
    return new WorkerSnapshot(
        worker.threadId,
        thread.getName(),
        thread.getState(),
        true,
        task,
        worker.runSeen,
        TimeUnit.NANOSECONDS.toMillis(age),
        !timed);
  }

  /** The mean wait and run time of the tasks timed during the last tick. */
  private static final class Means {
    float waitMillis;
    float runMillis;
    private double[] before = new double[4];

    void tick(Collection<TypeRow> types) {
      double[] totals = new double[4];
      for (TypeRow type : types) {
        totals[0] += type.queueWait.totalNanos();
        totals[1] += (double) type.queueWait.totalTasks();
        totals[2] += type.runTime.totalNanos();
        totals[3] += (double) type.runTime.totalTasks();
      }
      waitMillis = (float) ((totals[0] - before[0]) / (totals[1] - before[1]) / 1e6);
      runMillis = (float) ((totals[2] - before[2]) / (totals[3] - before[3]) / 1e6);
      before = totals;
    }
  }
}
