package io.poolscope.output.text;

import static io.poolscope.output.text.Figures.duration;
import static io.poolscope.output.text.Figures.limit;
import static io.poolscope.output.text.Figures.rate;
import static io.poolscope.output.text.Figures.text;

import io.poolscope.output.json.Fields;
import java.util.Comparator;
import java.util.List;
import java.util.StringJoiner;

/** One pool's document as text. */
public final class PoolText {
  private static final int MAX_WORKERS = 50;

  private PoolText() {}

  public static String of(Fields pool) {
    return facts(pool)
        + "\n"
        + timings(pool)
        + DoctorText.time(pool)
        + taskTypes(pool)
        + workers(pool);
  }

  private static Table facts(Fields pool) {
    Fields settings = pool.object("settings");
    Fields threads = pool.object("threads");
    Fields queue = pool.object("queue");
    Fields rates = pool.object("perSecond");
    Fields admissions = pool.object("admissions");
    Table facts =
        new Table(
            "Pool",
            text(pool.text("name"))
                + " ("
                + text(pool.text("kind"))
                + ", "
                + text(pool.text("state"))
                + ")");
    facts.row("Created by", pool.text("createdBy"));
    if (pool.count("instances") > 1) {
      facts.row(
          "Instances",
          pool.count("instances")
              + ": "
              + counts(pool.object("instanceStates"), "running", "stopping", "abandoned"));
    }
    facts.row(
        "Settings",
        "core "
            + limit(settings.number("core"))
            + ", max "
            + limit(settings.number("max"))
            + ", keep-alive "
            + duration(settings.number("keepAliveMillis"))
            + (settings.isTrue("allowCoreTimeout") ? " (core too)" : "")
            + ", rejection "
            + text(settings.text("rejection")));
    facts.row(
        "Threads",
        counts(threads, "size", "active", "largest", "started", "ended")
            + ", ceiling "
            + limit(threads.number("ceiling")));
    facts.row(
        "Queue",
        text(queue.text("type"))
            + ", capacity "
            + limit(settings.number("queueCapacity"))
            + (queue.number("requestedCapacity") == null
                ? ""
                : " (shrinking to " + queue.count("requestedCapacity") + ")")
            + ", "
            + counts(queue, "size", "due", "cancelled", "largest"));
    facts.row(
        "Tasks",
        counts(
            pool.object("tasks"),
            "submitted",
            "completed",
            "failed",
            "rejected",
            "removed",
            "unaccounted"));
    if (!admissions.isEmpty()) {
      facts.row(
          "Admitted",
          "to a new core worker "
              + admissions.count("coreWorker")
              + ", to the queue "
              + admissions.count("queue")
              + ", to an extra worker "
              + admissions.count("extraWorker"));
    }
    facts.row(
        "Per second",
        "submitted "
            + rate(rates.number("submitted"))
            + ", completed "
            + rate(rates.number("completed"))
            + ", rejected "
            + rate(rates.number("rejected")));
    return facts;
  }

  private static String counts(Fields fields, String... names) {
    StringJoiner known = new StringJoiner(", ").setEmptyValue("-");
    for (String name : names) {
      if (fields.number(name) != null) {
        known.add(name + " " + fields.count(name));
      }
    }
    return known.toString();
  }

  private static Table timings(Fields pool) {
    Table table = new Table("LAST MINUTE", ">TIMED", ">MEAN", ">P50", ">P95", ">P99", ">MAX");
    timing(table, "Queue wait", pool.object("queueWait"));
    timing(table, "Run time", pool.object("runTime"));
    return table;
  }

  private static void timing(Table table, String title, Fields timing) {
    table.row(
        title,
        timing.number("samples"),
        duration(timing.number("meanMillis")),
        duration(timing.number("p50Millis")),
        duration(timing.number("p95Millis")),
        duration(timing.number("p99Millis")),
        duration(timing.number("maxMillis")));
  }

  private static String taskTypes(Fields pool) {
    List<Fields> types = pool.objects("taskTypes");
    types.sort(Comparator.comparingLong(type -> -type.object("tasks").count("submitted")));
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
    for (Fields type : types) {
      table.row(
          type.text("name"),
          rate(type.object("perSecond").number("submitted")),
          rate(type.object("perSecond").number("completed")),
          duration(type.object("queueWait").number("p95Millis")),
          duration(type.object("runTime").number("p50Millis")),
          duration(type.object("runTime").number("p95Millis")),
          type.object("tasks").number("completed"),
          type.object("tasks").number("failed"),
          type.object("tasks").number("rejected"));
    }
    return types.isEmpty() ? "" : "\n" + table;
  }

  private static String workers(Fields pool) {
    List<Fields> workers = pool.objects("workers");
    workers.sort(
        Comparator.<Fields, Boolean>comparing(worker -> worker.isTrue("busy"))
            .thenComparingLong(worker -> worker.count("runningMillis"))
            .reversed());
    Table table = new Table("WORKER", "STATE", "TASK", ">FOR");
    for (Fields worker : workers.subList(0, Math.min(workers.size(), MAX_WORKERS))) {
      boolean busy = worker.isTrue("busy");
      String age =
          (worker.isTrue("runningAtLeast") ? ">=" : "") + duration(worker.number("runningMillis"));
      table.row(
          worker.text("thread"),
          worker.text("state"),
          busy ? worker.text("task") : "(idle)",
          busy ? age : "");
    }
    int hidden = workers.size() - MAX_WORKERS;
    return workers.isEmpty()
        ? ""
        : "\n" + table + (hidden > 0 ? "and " + hidden + " more; --json lists them all\n" : "");
  }
}
