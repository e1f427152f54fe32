package io.poolscope.output.json;

import static io.poolscope.output.json.Fields.each;

import io.poolscope.model.Admissions;
import io.poolscope.model.HistoryPoint;
import io.poolscope.model.Instances;
import io.poolscope.model.PoolSnapshot;
import io.poolscope.model.Profile;
import io.poolscope.model.QueueState;
import io.poolscope.model.Rates;
import io.poolscope.model.RejectionSite;
import io.poolscope.model.Settings;
import io.poolscope.model.Snapshot;
import io.poolscope.model.TaskCounts;
import io.poolscope.model.TaskTypeSnapshot;
import io.poolscope.model.ThreadCounts;
import io.poolscope.model.Timing;
import io.poolscope.model.WorkerSnapshot;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A pool as JSON. Every name here is public, and fixed. */
public final class PoolJson {
  private PoolJson() {}

  public static Fields summary(PoolSnapshot pool) {
    return new Fields()
        .with("name", pool.name)
        .with("nameStable", pool.nameStable)
        .with("kind", pool.kind.id())
        .with("state", pool.state.name())
        .with("createdBy", pool.createdBy)
        .with("instances", pool.instances.created)
        .with("settings", settings(pool.settings))
        .with("threads", threads(pool.threads))
        .with("queue", queue(pool.queue))
        .with("tasks", tasks(pool.tasks))
        .with("admissions", admissions(pool.admissions))
        .with("perSecond", rates(pool.perSecond))
        .with("queueWait", timing(pool.queueWait))
        .with("runTime", timing(pool.runTime));
  }

  /** The summary, and all that is too long for a list of pools. */
  public static Fields detail(PoolSnapshot pool, Snapshot snapshot) {
    Profile profile = snapshot.samples.profile(pool.name);
    return summary(pool)
        .with("queueWait", distribution(pool.queueWait))
        .with("runTime", distribution(pool.runTime))
        .with("instanceStates", instanceStates(pool.instances))
        .with("keepsJvmAlive", pool.keepsJvmAlive)
        .with("lastRejection", rejection(pool.lastRejection))
        .with("time", DoctorJson.time(profile.time))
        .with("timeSamples", profile.samples)
        .with("lock", DoctorJson.lock(profile.holder))
        .with("taskTypes", each(pool.taskTypes, type -> taskType(type, profile)))
        .with("workers", each(pool.workers, worker -> worker(worker, profile)))
        .with("history", history(pool.history, snapshot.timeMillis));
  }

  public static Fields settings(Settings settings) {
    return new Fields()
        .with("core", settings.core)
        .with("max", settings.max)
        .with("queueCapacity", settings.queueCapacity)
        .with("keepAliveMillis", settings.keepAliveMillis)
        .with("allowCoreTimeout", settings.allowCoreTimeout)
        .with("rejection", settings.rejection);
  }

  private static Fields threads(ThreadCounts threads) {
    return new Fields()
        .with("size", threads.size)
        .with("active", threads.active)
        .with("largest", threads.largest)
        .with("ceiling", threads.ceiling)
        .with("activity", threads.activity())
        .with("started", threads.started)
        .with("ended", threads.ended);
  }

  private static Fields queue(QueueState queue) {
    return new Fields()
        .with("type", queue.type)
        .with("size", queue.size)
        .with("due", queue.due)
        .with("cancelled", queue.cancelled)
        .with("largest", queue.largest)
        .with("requestedCapacity", queue.requestedCapacity);
  }

  private static Fields tasks(TaskCounts tasks) {
    return new Fields()
        .with("submitted", tasks.submitted)
        .with("completed", tasks.completed)
        .with("failed", tasks.failed)
        .with("rejected", tasks.rejected)
        .with("removed", tasks.removed)
        .with("unaccounted", tasks.unaccounted);
  }

  private static @Nullable Fields admissions(@Nullable Admissions admissions) {
    return admissions == null
        ? null
        : new Fields()
            .with("coreWorker", admissions.coreWorker)
            .with("queue", admissions.queue)
            .with("extraWorker", admissions.extraWorker);
  }

  // The object is always there, so that a script can read perSecond.submitted from the start.
  private static Fields rates(@Nullable Rates rates) {
    return new Fields()
        .with("submitted", rates == null ? null : rates.submitted)
        .with("completed", rates == null ? null : rates.completed)
        .with("rejected", rates == null ? null : rates.rejected);
  }

  private static Fields timing(Timing timing) {
    return new Fields()
        .with("samples", timing.samples)
        .with("meanMillis", timing.meanMillis)
        .with("p50Millis", timing.p50Millis)
        .with("p95Millis", timing.p95Millis)
        .with("p99Millis", timing.p99Millis)
        .with("maxMillis", timing.maxMillis);
  }

  private static Fields distribution(Timing timing) {
    return timing(timing)
        .with(
            "buckets",
            each(
                timing.buckets,
                bar -> new Fields().with("upToMillis", bar.upToMillis).with("count", bar.count)));
  }

  private static Fields instanceStates(Instances instances) {
    return new Fields()
        .with("running", instances.running)
        .with("idle", instances.idle)
        .with("stopping", instances.stopping)
        .with("abandoned", instances.abandoned);
  }

  private static @Nullable Fields rejection(@Nullable RejectionSite site) {
    return site == null
        ? null
        : new Fields()
            .with("thread", site.thread)
            .with("task", site.task)
            .with("submittedAt", site.submittedAt);
  }

  private static Fields taskType(TaskTypeSnapshot type, Profile profile) {
    return new Fields()
        .with("name", type.name)
        .with("submittedAt", type.submittedAt)
        .with("tasks", tasks(type.tasks))
        .with("perSecond", rates(type.perSecond))
        .with("queueWait", distribution(type.queueWait))
        .with("runTime", distribution(type.runTime))
        .with("longestRunMillis", type.longestRunMillis)
        .with("time", DoctorJson.time(profile.timeByTask.get(type.name)));
  }

  private static Fields worker(WorkerSnapshot worker, Profile profile) {
    return new Fields()
        .with("thread", worker.thread)
        .with("threadId", worker.threadId)
        .with("state", worker.state.name())
        .with("busy", worker.busy)
        .with("task", worker.task)
        .with("runningMillis", worker.runningMillis)
        .with("runningAtLeast", worker.runningAtLeast)
        .with("sample", DoctorJson.sample(profile.workers.get(worker.threadId), worker));
  }

  static Fields history(List<HistoryPoint> history, long timeMillis) {
    return new Fields()
        .withTime("until", timeMillis)
        .with("submitted", each(history, point -> measure(point.submitted)))
        .with("completed", each(history, point -> measure(point.completed)))
        .with("rejected", each(history, point -> measure(point.rejected)))
        .with("queued", each(history, point -> gauge(point.queued)))
        .with("threads", each(history, point -> gauge(point.threads)))
        .with("active", each(history, point -> gauge(point.active)))
        .with("meanWaitMillis", each(history, point -> measure(point.meanWaitMillis)))
        .with("meanRunMillis", each(history, point -> measure(point.meanRunMillis)));
  }

  private static @Nullable Object measure(float value) {
    if (value == Math.rint(value) && Float.isFinite(value)) {
      return (long) value;
    }
    return Fields.rounded((double) value);
  }

  private static @Nullable Object gauge(int value) {
    return value < 0 ? null : value;
  }
}
