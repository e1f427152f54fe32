package io.poolscope.output.json;

import io.poolscope.model.Admissions;
import io.poolscope.model.Figures;
import io.poolscope.model.PoolSnapshot;
import io.poolscope.model.Profile;
import io.poolscope.model.QueueState;
import io.poolscope.model.Rates;
import io.poolscope.model.RunState;
import io.poolscope.model.SampledPool;
import io.poolscope.model.Samples;
import io.poolscope.model.TaskCounts;
import io.poolscope.model.ThreadCounts;
import io.poolscope.model.WaitingTasks;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A pool, as a list of pools has it. */
public class PoolJson extends Document {
  public @Nullable String name;
  public @Nullable Boolean nameStable;
  public @Nullable String kind;
  public @Nullable String state;
  public @Nullable String createdBy;
  public @Nullable Integer instances;
  public @Nullable Integer rank;
  public @Nullable Boolean quiet;
  public SettingsJson settings = new SettingsJson();
  public Threads threads = new Threads();
  public Queue queue = new Queue();
  public Tasks tasks = new Tasks();
  public @Nullable Admitted admissions;
  public PerSecond perSecond = new PerSecond();
  public TimingJson queueWait = new TimingJson();
  public TimingJson runTime = new TimingJson();

  PoolJson() {}

  public PoolJson(PoolSnapshot pool, Samples samples) {
    Profile profile = samples.profile(pool.name);
    SampledPool sampled = samples.census.pools.get(pool.name);
    name = pool.name;
    nameStable = pool.nameStable;
    kind = pool.kind.id();
    state = pool.state.name();
    createdBy = pool.createdBy;
    instances = pool.instances.created;
    settings = new SettingsJson(pool.settings);
    threads = new Threads(pool.threads);
    threads.awaitingWork = (int) pool.workers.stream().filter(profile::awaitsWork).count();
    threads.blocked = sampled == null || pool.isCounted() ? null : Integer.valueOf(sampled.held);
    queue = new Queue(pool.queue);
    tasks = pool.isCounted() ? new Tasks(pool.tasks) : new Tasks();
    admissions = pool.admissions == null ? null : new Admitted(pool.admissions);
    perSecond = new PerSecond(pool.perSecond);
    queueWait = new TimingJson(pool.queueWait);
    runTime = new TimingJson(pool.runTime);
    threads.working = threads.atWork();
    int waited = WaitingTasks.of(pool.kind, pool.queue, pool.workers, pool.history).oldestSeconds();
    queue.oldestWaitMillis = waited == 0 ? null : Long.valueOf(1000L * waited);
    quiet = pool.state == RunState.TERMINATED || isUnused();
  }

  public final boolean isUnused() {
    // Some kinds of pool cannot tell their threads or their queue.
    return Objects.equals(tasks.submitted, 0L)
        && Objects.equals(tasks.completed, 0L)
        && Figures.orZero(threads.size) == 0
        && Figures.orZero(queue.size) == 0;
  }

  public static final class Threads extends Document {
    public @Nullable Integer size;
    public @Nullable Integer active;
    public @Nullable Integer awaitingWork;
    public @Nullable Integer working;
    public @Nullable Integer blocked;
    public @Nullable Integer largest;
    public @Nullable Integer ceiling;
    public @Nullable Double activity;
    public @Nullable Long started;
    public @Nullable Long ended;

    Threads() {}

    /** The active workers without the loops that wait for work. */
    public @Nullable Integer atWork() {
      return active == null || awaitingWork == null
          ? active
          : Integer.valueOf(Math.max(0, active - awaitingWork));
    }

    Threads(ThreadCounts threads) {
      size = threads.size;
      active = threads.active;
      largest = threads.largest;
      ceiling = threads.ceiling;
      activity = rounded(threads.activity());
      started = threads.started;
      ended = threads.ended;
    }
  }

  public static final class Queue extends Document {
    public @Nullable String type;
    public @Nullable Integer size;
    public @Nullable Integer due;
    public @Nullable Integer cancelled;
    public @Nullable Integer largest;
    public @Nullable Integer requestedCapacity;
    public @Nullable Long oldestWaitMillis;

    Queue() {}

    Queue(QueueState queue) {
      type = queue.type;
      size = queue.size;
      due = queue.due;
      cancelled = queue.cancelled;
      largest = queue.largest;
      requestedCapacity = queue.requestedCapacity;
    }
  }

  public static final class Tasks extends Document {
    public @Nullable Long submitted;
    public @Nullable Long completed;
    public @Nullable Long failed;
    public @Nullable Long rejected;
    public @Nullable Long removed;
    public @Nullable Long unaccounted;

    Tasks() {}

    Tasks(TaskCounts tasks) {
      submitted = tasks.submitted;
      completed = tasks.completed;
      failed = tasks.failed;
      rejected = tasks.rejected;
      removed = tasks.removed;
      unaccounted = tasks.unaccounted;
    }
  }

  public static final class Admitted extends Document {
    public @Nullable Long coreWorker;
    public @Nullable Long queue;
    public @Nullable Long extraWorker;

    Admitted() {}

    Admitted(Admissions admissions) {
      coreWorker = admissions.coreWorker;
      queue = admissions.queue;
      extraWorker = admissions.extraWorker;
    }
  }

  /** Always there, so that a script can read perSecond.submitted from the start. */
  public static final class PerSecond extends Document {
    public @Nullable Double submitted;
    public @Nullable Double completed;
    public @Nullable Double rejected;

    PerSecond() {}

    PerSecond(@Nullable Rates rates) {
      if (rates != null) {
        submitted = rounded(rates.submitted);
        completed = rounded(rates.completed);
        rejected = rounded(rates.rejected);
      }
    }
  }
}
