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
import io.poolscope.model.TriedLimit;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Finds the smallest pool that meets a wait aim, by replaying the measured load. */
public final class Sizing {
  /** Enough tasks for a steady 95th percentile, and few enough to replay in milliseconds. */
  private static final int REPLAYED_TASKS = 100_000;

  private static final int MIN_RUNS = 30;

  private static final int MIN_MILLIS = 5000;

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
    Demand demand = Demand.of(pool, arrivals);
    Workload workload = demand.workload(REPLAYED_TASKS);
    if (workload.measuredTasks < MIN_RUNS || pool.history.size() * 1000 < MIN_MILLIS) {
      return tooLittleData();
    }
    // A load that has held for ten seconds may stay, however quiet it was before.
    double sustained =
        pool.history.last(10).stream().mapToDouble(point -> point.submitted).min().orElse(0);
    double perSecond = sustained > workload.perSecond() ? sustained : workload.perSecond();
    double busyThreads = perSecond * workload.meanRunMillis / 1000;
    int threads = Replay.fewestThreads(workload, perSecond, aimMillis, room());
    if (threads > Replay.MAX_THREADS) {
      return SizeAdvice.declined(
          "No pool of up to "
              + Figures.counted(Replay.MAX_THREADS, "thread")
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
    TriedLimit tried = samples.tried.get(pool.name);
    if (tried != null && threads + new ReservedThreads(pool, samples).all() > tried.threads) {
      return SizeAdvice.declined(tried.advice());
    }
    return recommend(demand, workload, threads, aimMillis);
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
    if (pool.sumsSeveralPools()) {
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

  /** For tasks that wait, in a queue that will be made to fit. */
  private int room() {
    return Objects.equals(pool.settings.queueCapacity, 0) ? 0 : Integer.MAX_VALUE;
  }

  private SizeAdvice recommend(Demand demand, Workload workload, int working, double aimMillis) {
    int loops = new ReservedThreads(pool, samples).all();
    int max = working + loops;
    // Two standard errors either way: the next minute's load lies in between 19 times in 20.
    double error = Math.min(0.5, 2 * demand.error());
    boolean causesBursts = loops > 0 && PoolLoad.orZero(pool.queue.size) > working;
    int fewest =
        Math.min(
            max,
            loops
                + (causesBursts
                    ? (int) demand.busyThreads() + 1
                    : demand.threadsFor(aimMillis, room(), 1 - error)));
    int most = Math.max(max, loops + demand.threadsFor(aimMillis, room(), 1 + error));
    // A pool that queues before it grows would reach max only with a full queue and long waits.
    boolean growsFirst = pool.growsFirst();
    int core = growsFirst ? Math.min(max, PoolLoad.orZero(pool.settings.core)) : max;
    Prediction predicted = Replay.of(workload, working, working, room());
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
            + (loops > 0 ? ", and " + loops + " more for tasks or loops that never end." : ".")
            + (fewest < most
                ? (causesBursts
                        ? " A full pool that feeds itself can cause the bursts that it sees"
                        : " From so few tasks that is uncertain")
                    + ": it may take "
                    + fewest
                    + " to "
                    + most
                    + "."
                : "")
            + asItIs(workload, loops)
            + later
            + caveats();
    return new SizeAdvice(
        new Settings(core, max, capacity, null, null, null),
        predicted,
        fewest < most ? new SizeAdvice.Range(fewest, most) : null,
        reason);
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
