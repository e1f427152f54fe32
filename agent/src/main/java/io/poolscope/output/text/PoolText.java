package io.poolscope.output.text;

import static io.poolscope.model.Figures.duration;
import static io.poolscope.model.Figures.limit;
import static io.poolscope.model.Figures.number;
import static io.poolscope.model.Figures.orZero;
import static io.poolscope.model.Figures.percent;
import static io.poolscope.output.text.Table.text;

import io.poolscope.model.Figures;
import io.poolscope.output.json.PoolDetailJson;
import io.poolscope.output.json.PoolDetailJson.TaskType;
import io.poolscope.output.json.PoolDetailJson.Worker;
import io.poolscope.output.json.PoolJson;
import io.poolscope.output.json.SettingsJson;
import io.poolscope.output.json.TimingJson;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One pool's document as text. */
public final class PoolText {
  private static final int MAX_WORKERS = 50;
  private static final int MAX_PLACES = 8;

  private PoolText() {}

  public static String of(PoolDetailJson pool) {
    return facts(pool)
        + "\n"
        + timings(pool)
        + time(pool.time)
        + entries(pool)
        + lock(pool.lock)
        + taskTypes(pool)
        + workers(pool);
  }

  /** The field's own word for a thread of this pool that waits in its work. */
  static String blocked(PoolJson pool) {
    return "carriers".equals(pool.kind) ? "pinned" : "blocked";
  }

  private static Table facts(PoolDetailJson pool) {
    SettingsJson settings = pool.settings;
    PoolJson.Threads threads = pool.threads;
    PoolJson.Queue queue = pool.queue;
    PoolJson.Tasks tasks = pool.tasks;
    PoolJson.PerSecond rates = pool.perSecond;
    Table facts =
        new Table("Pool", text(pool.name) + " (" + text(pool.kind) + ", " + text(pool.state) + ")");
    facts.row("Created by", pool.createdBy);
    if (orZero(pool.instances) > 1) {
      PoolDetailJson.InstanceStates states = pool.instanceStates;
      facts.row(
          "Instances",
          pool.instances
              + ": "
              + counts(
                  known("running", states.running),
                  known("stopping", states.stopping),
                  known("abandoned", states.abandoned)));
    }
    facts.row(
        "Settings",
        "core "
            + limit(settings.core)
            + ", max "
            + limit(settings.max)
            + ", keep-alive "
            + duration(settings.keepAliveMillis)
            + (Boolean.TRUE.equals(settings.allowCoreTimeout) ? " (core too)" : "")
            + ", rejection "
            + text(settings.rejection));
    facts.row(
        "Threads",
        counts(
                known("size", threads.size),
                known("active", threads.active),
                known(
                    "waiting for work",
                    orZero(threads.awaitingWork) == 0 ? null : threads.awaitingWork),
                known(blocked(pool), threads.blocked),
                known("largest", threads.largest),
                known("started", threads.started),
                known("ended", threads.ended))
            + ", ceiling "
            + limit(threads.ceiling));
    facts.row(
        "Queue",
        text(queue.type)
            + ", capacity "
            + limit(settings.queueCapacity)
            + (queue.requestedCapacity == null
                ? ""
                : " (shrinking to " + queue.requestedCapacity + ")")
            + ", "
            + counts(
                known("size", queue.size),
                known("due", queue.due),
                known("cancelled", queue.cancelled),
                known("largest", queue.largest)));
    facts.row(
        "Tasks",
        counts(
            known("submitted", tasks.submitted),
            known("completed", tasks.completed),
            known("failed", tasks.failed),
            known("rejected", tasks.rejected),
            known("removed", tasks.removed),
            known("unaccounted", tasks.unaccounted)));
    if (pool.admissions != null) {
      facts.row(
          "Admitted",
          "to a new core worker "
              + number(pool.admissions.coreWorker)
              + ", to the queue "
              + number(pool.admissions.queue)
              + ", to an extra worker "
              + number(pool.admissions.extraWorker));
    }
    facts.row(
        "Per second",
        "submitted "
            + number(rates.submitted)
            + ", completed "
            + number(rates.completed)
            + ", rejected "
            + number(rates.rejected));
    return facts;
  }

  private static String known(String label, @Nullable Number count) {
    return count == null ? "" : ", " + label + " " + number(count);
  }

  private static String counts(String... known) {
    String all = String.join("", known);
    return all.isEmpty() ? Figures.UNKNOWN : all.substring(", ".length());
  }

  private static Table timings(PoolDetailJson pool) {
    Table table = new Table("LAST MINUTE", ">TIMED", ">MEAN", ">P50", ">P95", ">P99", ">MAX");
    timing(table, "Queue wait", pool.queueWait);
    timing(table, "Run time", pool.runTime);
    return table;
  }

  private static void timing(Table table, String title, TimingJson timing) {
    table.row(
        title,
        number(timing.samples),
        duration(timing.meanMillis),
        duration(timing.p50Millis),
        duration(timing.p95Millis),
        duration(timing.p99Millis),
        duration(timing.maxMillis));
  }

  /** Nothing until the pool has been sampled. */
  static String time(@Nullable List<PoolDetailJson.Share> time) {
    if (time == null || time.isEmpty()) {
      return "";
    }
    Table table = new Table("TIME", "CAUSE", "LIBRARY", "FRAME");
    time.stream()
        .limit(MAX_PLACES)
        .forEach(part -> table.row(percent(part.share), part.cause, part.library, part.frame));
    return "\n" + table;
  }

  private static String entries(PoolDetailJson pool) {
    if (pool.entries == null || pool.entries.isEmpty()) {
      return "";
    }
    Table table = new Table("TIME", "ENTRY");
    pool.entries.stream()
        .limit(MAX_PLACES)
        .forEach(entry -> table.row(percent(entry.share), entry.frame));
    return "\n" + table;
  }

  private static String lock(PoolDetailJson.@Nullable Lock lock) {
    if (lock == null) {
      return "";
    }
    String place = lock.frame == null ? "" : ", in " + text(lock.frame);
    return text(lock.name) + " is held by " + text(lock.holder) + place + "\n";
  }

  private static String taskTypes(PoolDetailJson pool) {
    List<TaskType> types = pool.taskTypes;
    Table table =
        new Table(
            "TASK",
            ">IN/S",
            ">OUT/S",
            ">WAIT P95",
            ">RUN P50",
            ">RUN P95",
            ">COMPLETED",
            ">FAILED",
            ">REJECTED");
    for (TaskType type : types) {
      table.row(
          type.name,
          number(type.perSecond.submitted),
          number(type.perSecond.completed),
          duration(type.queueWait.p95Millis),
          duration(type.runTime.p50Millis),
          duration(type.runTime.p95Millis),
          number(type.tasks.completed),
          number(type.tasks.failed),
          number(type.tasks.rejected));
    }
    return types.isEmpty() ? "" : "\n" + table;
  }

  private static String workers(PoolDetailJson pool) {
    List<Worker> workers = pool.workers;
    Table table = new Table("WORKER", "STATE", "TASK", ">FOR");
    for (Worker worker : workers.subList(0, Math.min(workers.size(), MAX_WORKERS))) {
      boolean busy = Boolean.TRUE.equals(worker.busy);
      String age =
          (Boolean.TRUE.equals(worker.runningAtLeast) ? ">=" : "") + duration(worker.runningMillis);
      PoolDetailJson.Sample sample = worker.sample;
      boolean awaitsWork =
          sample != null
              && Boolean.TRUE.equals(sample.sameTask)
              && Boolean.TRUE.equals(sample.awaitsWork);
      table.row(
          worker.thread,
          worker.state,
          busy ? text(worker.task) + (awaitsWork ? " (waits for work)" : "") : "(idle)",
          busy ? age : "");
    }
    int hidden = workers.size() - MAX_WORKERS;
    return workers.isEmpty()
        ? ""
        : "\n" + table + (hidden > 0 ? "and " + hidden + " more; --json lists them all\n" : "");
  }
}
