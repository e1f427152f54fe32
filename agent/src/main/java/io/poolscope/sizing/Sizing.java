package io.poolscope.sizing;

import io.poolscope.diagnose.Bottleneck;
import io.poolscope.diagnose.PoolLoad;
import io.poolscope.model.Cause;
import io.poolscope.model.CpuUse;
import io.poolscope.model.Figures;
import io.poolscope.model.PoolKind.Trait;
import io.poolscope.model.PoolSnapshot;
import io.poolscope.model.Prediction;
import io.poolscope.model.Profile;
import io.poolscope.model.RunState;
import io.poolscope.model.Samples;
import io.poolscope.model.Settings;
import io.poolscope.model.SizeAdvice;
import io.poolscope.model.Timing;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Finds the smallest pool that meets a wait aim, by replaying the measured load. */
public final class Sizing {
  /** The width of the slots in which arrivals are counted. */
  private static final int SLOT_MILLIS = 10;

  private static final int MIN_RUNS = 30;

  private static final int MIN_MILLIS = 5000;
  private static final int MAX_THREADS = 4096;

  /** The next minute will not be the last one again, so the replay must beat the aim a little. */
  private static final double AIM_MARGIN = 0.9;

  private static final double QUEUE_MARGIN = 1.5;

  /** The queue also holds what arrives while the workers stall for this long. */
  private static final int PAUSE_MILLIS = 1000;

  private static final List<String> RESIZABLE_QUEUES =
      Arrays.asList("LinkedBlockingQueue", "ArrayBlockingQueue", "LinkedBlockingDeque");

  private final PoolSnapshot pool;
  private final Samples samples;
  private final Profile profile;
  private final Bottleneck bottleneck;

  public Sizing(PoolSnapshot pool, Samples samples) {
    this.pool = pool;
    this.samples = samples;
    this.profile = samples.profile(pool.name);
    this.bottleneck = new Bottleneck(pool, samples);
  }

  /** The arrivals are the submissions in each 10 ms up to now, or empty to go by the second. */
  public SizeAdvice advise(int[] arrivals, double aimMillis) {
    String obstacle = obstacle();
    if (obstacle != null) {
      return SizeAdvice.declined(obstacle);
    }
    if (pool.runTime.samples < MIN_RUNS) {
      return tooLittleData();
    }
    Timing runs = RunTimes.current(pool);
    int[] seconds =
        pool.history.last(60).stream().mapToInt(point -> Math.round(point.submitted)).toArray();
    Workload workload =
        arrivals.length > 0
            ? new Workload(arrivals, SLOT_MILLIS, runs)
            : new Workload(seconds, 1000, runs);
    if (workload.measuredTasks < MIN_RUNS || pool.history.size() * 1000 < MIN_MILLIS) {
      return tooLittleData();
    }
    // A load that has held for ten seconds may stay, however quiet it was before.
    double sustained =
        pool.history.last(10).stream().mapToDouble(point -> point.submitted).min().orElse(0);
    double perSecond = sustained > workload.perSecond() ? sustained : workload.perSecond();
    double busyThreads = perSecond * workload.meanRunMillis / 1000;
    int threads = smallest(workload, (int) Math.min(busyThreads + 1, MAX_THREADS), aimMillis);
    if (threads > MAX_THREADS) {
      return SizeAdvice.declined(
          "No pool of up to "
              + Figures.counted(MAX_THREADS, "thread")
              + " meets the aim. Submit less, or make the tasks shorter.");
    }
    CpuUse cpu = samples.jvm.cpu;
    double onCpu = profile.share(Cause.CPU);
    if (cpu != null
        && onCpu * (bottleneck.cause == Cause.CPU ? threads : busyThreads) > cpu.cores
        && threads > PoolLoad.orZero(pool.threads.ceiling)) {
      return SizeAdvice.declined(
          "The CPU is the limit: the aim takes "
              + Figures.counted(threads, "thread")
              + " that spend "
              + Figures.percent(onCpu)
              + " of their time on it, and the JVM may use "
              + Figures.number(cpu.cores)
              + " cores. Make the work cheaper, or add cores.");
    }
    return recommend(workload, threads, aimMillis);
  }

  private SizeAdvice tooLittleData() {
    return SizeAdvice.declined(
        "Too little data: advice takes "
            + MIN_RUNS
            + " tasks that arrived and finished in the last minute, and "
            + Figures.duration(MIN_MILLIS)
            + " of watching. "
            + Figures.counted(pool.runTime.samples, "task")
            + " finished in "
            + Math.min(60, pool.history.size())
            + " s. Ask again under load.");
  }

  private @Nullable String obstacle() {
    if (!pool.kind.canBeReplayed()) {
      return "A "
          + pool.kind.id()
          + " pool does not admit tasks as ThreadPoolExecutor does, so its load cannot be replayed.";
    }
    if (pool.state != RunState.RUNNING) {
      return "The pool is shut down.";
    }
    if (pool.instances.running > 1 || pool.name.equals(PoolSnapshot.OTHER)) {
      return "This row sums several pools, so the load on each is not known.";
    }
    boolean feedsItself =
        bottleneck.cause == Cause.SUBTASK && pool.name.equals(profile.awaitedPool);
    if (bottleneck.moreThreadsAreUseless() || feedsItself) {
      return bottleneck.preface()
          + "No size will do."
          + bottleneck.sentence()
          + " "
          + bottleneck.advice();
    }
    return null;
  }

  private boolean handsOff() {
    return Objects.equals(pool.settings.queueCapacity, 0);
  }

  private Prediction replay(Workload workload, int threads) {
    return Replay.of(workload, threads, threads, handsOff() ? 0 : Integer.MAX_VALUE);
  }

  /** One more than the limit where no size will do. */
  private int smallest(Workload workload, int atLeast, double aimMillis) {
    int low = atLeast;
    int high = MAX_THREADS + 1;
    while (low < high) {
      // The answer is seldom far above the load itself.
      int threads = Math.min((low + high) / 2, 2 * low);
      Prediction prediction = replay(workload, threads);
      if (prediction.rejectedShare == 0 && prediction.waitP95Millis <= AIM_MARGIN * aimMillis) {
        high = threads;
      } else {
        low = threads + 1;
      }
    }
    return low;
  }

  private SizeAdvice recommend(Workload workload, int working, double aimMillis) {
    int loops = (int) profile.workers.values().stream().filter(sample -> sample.lifelong).count();
    int max = working + loops;
    // A pool that queues before it grows would reach max only with a full queue and long waits.
    boolean growsFirst = pool.kind.has(Trait.GROWS_BEFORE_QUEUEING) || handsOff();
    int core = growsFirst ? Math.min(max, PoolLoad.orZero(pool.settings.core)) : max;
    Prediction predicted = replay(workload, working);
    Integer capacity = null;
    String later = "";
    if (!growsFirst && RESIZABLE_QUEUES.contains(pool.queue.type)) {
      double forAPause = workload.perSecond() * PAUSE_MILLIS / 1000;
      int enough = (int) Math.ceil(Math.max(QUEUE_MARGIN * predicted.largestQueue, forAPause));
      capacity = Math.max(enough, roomForTheBacklog());
      later =
          capacity > enough
              ? " Once the backlog has drained, a queue of " + enough + " is enough."
              : "";
    }
    String reason =
        "Replayed "
            + Figures.duration(workload.measuredMillis)
            + " of load: "
            + Figures.number(workload.perSecond())
            + " tasks/s that run for "
            + Figures.duration(workload.meanRunMillis)
            + " on average. It takes "
            + Figures.counted(working, "thread")
            + " to keep the p95 wait under "
            + Figures.duration(aimMillis)
            + " with no rejection"
            + (loops > 0 ? ", and " + loops + " more for tasks that never end." : ".")
            + asItIs(workload, loops)
            + later
            + caveats();
    return new SizeAdvice(new Settings(core, max, capacity, null, null, null), predicted, reason);
  }

  /** A bound below the queue's present length would reject every task until it has drained. */
  private int roomForTheBacklog() {
    int bound = PoolLoad.orZero(pool.settings.queueCapacity);
    return (int)
        Math.min(bound > 0 ? bound : Integer.MAX_VALUE, 2L * PoolLoad.orZero(pool.queue.size));
  }

  private String asItIs(Workload workload, int loops) {
    int max = PoolLoad.orZero(pool.settings.max) - loops;
    int core =
        pool.kind.has(Trait.GROWS_BEFORE_QUEUEING)
            ? max
            : PoolLoad.orZero(pool.settings.core) - loops;
    Integer capacity = pool.settings.queueCapacity;
    if (max < 1 || capacity == null) {
      return "";
    }
    Prediction now = Replay.of(workload, core, max, capacity < 0 ? Integer.MAX_VALUE : capacity);
    if (now.utilization > 0.99) {
      return " As it is, the pool cannot keep up.";
    }
    if (now.rejectedShare > 0) {
      return " As it is, the pool would reject "
          + Figures.number(100 * now.rejectedShare)
          + "% of that load.";
    }
    return " As it is, the replay gives " + Figures.duration(now.waitP95Millis) + ".";
  }

  private String caveats() {
    String caveats = "";
    if (bottleneck.cause == Cause.DB_QUERY
        || bottleneck.cause == Cause.REMOTE_CALL
        || bottleneck.cause == Cause.DISK) {
      caveats += " This holds only if the other side has room for that many calls at once.";
    } else if (!bottleneck.isSampled()) {
      caveats += " No stack was sampled, so this assumes that tasks do not slow each other.";
    }
    if ("caller-runs".equals(pool.settings.rejection) && pool.tasks.rejected > 0) {
      caveats += " Caller-runs slows the submitters, so the real demand may be higher.";
    }
    return caveats;
  }
}
