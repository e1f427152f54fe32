package io.poolscope.output.json;

import static java.util.Collections.emptyList;

import io.poolscope.model.Activity;
import io.poolscope.model.AwaitedThread;
import io.poolscope.model.EntryShare;
import io.poolscope.model.Figures;
import io.poolscope.model.Instances;
import io.poolscope.model.PoolSnapshot;
import io.poolscope.model.Profile;
import io.poolscope.model.RejectionSite;
import io.poolscope.model.Snapshot;
import io.poolscope.model.TaskTypeSnapshot;
import io.poolscope.model.TimeShare;
import io.poolscope.model.WorkerSample;
import io.poolscope.model.WorkerSnapshot;
import io.poolscope.task.Tasks;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A pool, with all that is too long for a list of pools. */
public final class PoolDetailJson extends PoolJson {
  /** Only a task of a second or more moves its worker up, so that a list of them holds still. */
  private static final Comparator<WorkerSnapshot> LONGEST_FIRST =
      Comparator.<WorkerSnapshot>comparingLong(
              worker -> -(Figures.orZero(worker.runningMillis) / 1000))
          .thenComparing(worker -> !worker.busy)
          .thenComparingLong(worker -> worker.threadId);

  public InstanceStates instanceStates = new InstanceStates();
  public @Nullable Boolean keepsJvmAlive;
  public @Nullable Rejection lastRejection;
  public @Nullable List<Share> time;
  public @Nullable Long timeSamples;
  public @Nullable List<FindingJson.Entry> entries;
  public @Nullable Lock lock;
  public List<TaskType> taskTypes = emptyList();
  public List<Worker> workers = emptyList();
  public HistoryJson history = new HistoryJson();

  PoolDetailJson() {}

  public PoolDetailJson(PoolSnapshot pool, Snapshot snapshot) {
    super(pool, snapshot.samples);
    Profile profile = snapshot.samples.profile(pool.name);
    queueWait = new TimingJson.WithBuckets(pool.queueWait);
    runTime = new TimingJson.WithBuckets(pool.runTime);
    instanceStates = new InstanceStates(pool.instances);
    keepsJvmAlive = pool.keepsJvmAlive;
    lastRejection = pool.lastRejection == null ? null : new Rejection(pool.lastRejection);
    time = shares(profile.time);
    timeSamples = profile.samples;
    entries = entries(profile.time);
    lock = profile.holder == null ? null : new Lock(profile.holder);
    taskTypes =
        each(
            sorted(pool.taskTypes, Comparator.comparingLong(type -> -type.tasks.submitted)),
            type -> new TaskType(type, profile));
    workers =
        each(
            sorted(pool.workers, LONGEST_FIRST),
            worker -> new Worker(worker, profile.workers.get(worker.threadId)));
    history = new HistoryJson(pool.history, snapshot.timeMillis);
  }

  static @Nullable List<Share> shares(@Nullable List<TimeShare> time) {
    return time == null || time.isEmpty() ? null : each(time, Share::new);
  }

  static @Nullable List<FindingJson.Entry> entries(@Nullable List<TimeShare> time) {
    return time == null || time.isEmpty()
        ? null
        : each(EntryShare.of(TimeShare.partsOf(time)), FindingJson.Entry::new);
  }

  public static final class InstanceStates extends Document {
    public @Nullable Integer running;
    public @Nullable Integer idle;
    public @Nullable Integer stopping;
    public @Nullable Integer abandoned;

    InstanceStates() {}

    InstanceStates(Instances instances) {
      running = instances.running;
      idle = instances.idle;
      stopping = instances.stopping;
      abandoned = instances.abandoned;
    }
  }

  public static final class Rejection extends Document {
    public @Nullable String thread;
    public @Nullable String task;
    public @Nullable String submittedAt;

    Rejection() {}

    Rejection(RejectionSite site) {
      thread = site.thread;
      task = site.task;
      submittedAt = site.submittedAt;
    }
  }

  public static final class Share extends Document {
    public @Nullable String cause;
    public @Nullable String library;
    public @Nullable String frame;
    public @Nullable Double share;

    Share() {}

    Share(TimeShare part) {
      cause = part.cause.id();
      library = part.library;
      frame = part.frame;
      share = rounded(part.share);
    }
  }

  public static final class Lock extends Document {
    public @Nullable String name;
    public @Nullable String holder;
    public @Nullable String cause;
    public @Nullable String library;
    public @Nullable String frame;
    public @Nullable List<String> stack;

    Lock() {}

    Lock(AwaitedThread lock) {
      name = lock.lock;
      holder = lock.thread;
      Activity activity = lock.activity;
      if (activity != null) {
        cause = activity.cause.id();
        library = activity.library;
        frame = activity.frame;
        stack = activity.stack;
      }
    }
  }

  public static final class TaskType extends Document {
    public @Nullable String name;
    public @Nullable String submittedAt;
    public Tasks tasks = new Tasks();
    public PerSecond perSecond = new PerSecond();
    public TimingJson queueWait = new TimingJson();
    public TimingJson runTime = new TimingJson();
    public @Nullable Double longestRunMillis;
    public @Nullable List<Share> time;
    public @Nullable List<FindingJson.Entry> entries;

    TaskType() {}

    TaskType(TaskTypeSnapshot type, Profile profile) {
      name = type.name;
      submittedAt = type.submittedAt;
      tasks = new Tasks(type.tasks);
      perSecond = new PerSecond(type.perSecond);
      queueWait = new TimingJson.WithBuckets(type.queueWait);
      runTime = new TimingJson.WithBuckets(type.runTime);
      longestRunMillis = rounded(type.longestRunMillis);
      time = shares(profile.timeByTask.get(type.name));
      entries = entries(profile.timeByTask.get(type.name));
    }
  }

  public static final class Worker extends Document {
    public @Nullable String thread;
    public @Nullable Long threadId;
    public @Nullable String state;
    public @Nullable Boolean busy;
    public @Nullable String task;
    public @Nullable Long runningMillis;
    public @Nullable Boolean runningAtLeast;
    public @Nullable Sample sample;

    Worker() {}

    Worker(WorkerSnapshot worker, @Nullable WorkerSample last) {
      thread = worker.thread;
      threadId = worker.threadId;
      state = worker.state.name();
      busy = worker.busy;
      task = worker.task;
      runningMillis = worker.runningMillis;
      runningAtLeast = worker.runningAtLeast;
      sample = last == null ? null : new Sample(last, worker);
    }
  }

  public static final class Sample extends Document {
    public @Nullable String time;
    public @Nullable Boolean sameTask;
    public @Nullable Boolean awaitsWork;
    public @Nullable String cause;
    public @Nullable String library;
    public @Nullable String frame;
    public @Nullable List<String> stack;

    Sample() {}

    Sample(WorkerSample sample, WorkerSnapshot worker) {
      time = timestamp(sample.timeMillis);
      sameTask = worker.busy && sample.run == worker.run;
      awaitsWork = sample.activity.awaitsWork;
      cause = sample.activity.cause.id();
      library = sample.activity.library;
      frame = sample.activity.frame;
      stack = sample.activity.stack;
    }
  }
}
