package io.poolscope.stacks;

import io.poolscope.jvm.Threads;
import io.poolscope.model.ApplicationPackages;
import io.poolscope.model.AwaitedTask;
import io.poolscope.model.BusyThreads;
import io.poolscope.model.Census;
import io.poolscope.model.Figures;
import io.poolscope.model.Framework;
import io.poolscope.model.HistoryPoint;
import io.poolscope.model.JvmState;
import io.poolscope.model.PoolKind.Trait;
import io.poolscope.model.PoolSnapshot;
import io.poolscope.model.PoolWork;
import io.poolscope.model.Profile;
import io.poolscope.model.Samples;
import io.poolscope.model.Snapshot;
import io.poolscope.pool.LivePools;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.function.LongPredicate;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Looks at live threads once a second: at every thread outside the pools, at all busy workers of a
 * pool that is under pressure or watched, and otherwise at long tasks alone. One thread samples;
 * any may watch.
 */
public final class StackSampler {
  private static final String CROWDED =
      "So many threads are on the CPU that reading stacks would stall the JVM, so their frames are unknown. A profiler can show them.";
  private static final int WATCH_TICKS = 15;
  private static final int TICKS_BETWEEN_GLANCES = 15;
  private static final int TICKS_BETWEEN_EXIT_CHECKS = 3;

  private static final double PAUSE_SHARE = 0.003;
  private static final double NEARLY_FULL = 0.9;
  private static final long NOTABLE_STALL_MILLIS = 5000;

  /** What is needed only once the first tick has come. */
  private final class Instruments {
    final ThreadProbe probe = ThreadProbe.best();
    final StackReader reader = new StackReader(application);
    final TimeBudget budget = new TimeBudget(PAUSE_SHARE);
    final StackScheduler stacks = new StackScheduler(probe, reader, budget);
    final WaitTracer waits = new WaitTracer();
    final ThreadCensus census =
        new ThreadCensus(probe, reader, new Pins(monitorLine), livePools, isWorker, budget);
    final FrameworkSearch framework = new FrameworkSearch();
  }

  private final LivePools livePools;
  private final Supplier<ApplicationPackages> application;
  private final LongPredicate isWorker;
  private final Function<StackTraceElement, @Nullable Integer> monitorLine;
  private final AtomicInteger watchedTicks = new AtomicInteger();
  private final Map<String, PoolStackHistory> histories = new HashMap<>();
  private final ExitBlockers exitBlockers = new ExitBlockers();
  private @Nullable Instruments instruments;

  /** Of the pools, if they have been sampled since the last tick. */
  private @Nullable Samples betweenTicks;

  private Samples last = Samples.NONE;

  /** Some threads wait for others, which may be in any pool or group. */
  private boolean followsChain;

  private boolean onlyPoolsKeepJvmAlive;
  private long ticks;

  /**
   * The function gives the line at which a frame took a monitor: negative for none, and null for no
   * answer.
   */
  public StackSampler(
      LivePools livePools,
      LongPredicate isWorker,
      Function<StackTraceElement, @Nullable Integer> monitorLine,
      Supplier<ApplicationPackages> application) {
    this.application = application;
    this.monitorLine = monitorLine;
    this.livePools = livePools;
    this.isWorker = isWorker;
  }

  /** Somebody is looking, so healthy pools are sampled too for a while. */
  public void watch() {
    watchedTicks.set(WATCH_TICKS);
  }

  /**
   * A load can be in step with the ticks. So what comes and goes within a second is looked at
   * between them.
   */
  public void sampleBetweenTicks(Snapshot lastTick, LongSupplier clock, Supplier<Snapshot> fresh) {
    boolean watched = watchedTicks.get() > 0;
    if ((watched || (ticks + 1) % TICKS_BETWEEN_GLANCES == 0)
        && lastTick.pools.stream().anyMatch(StackSampler::runsTasks)) {
      betweenTicks = samplePools(fresh.get());
    }
    instruments()
        .census
        .look(lastTick, watched, followsChain, completers(lastTick), clock.getAsLong());
  }

  private static boolean runsTasks(PoolSnapshot pool) {
    return pool.perSecond != null && pool.perSecond.completed > 0;
  }

  /** At each tick. */
  public Samples sample(Snapshot snapshot, JvmState jvm) {
    Samples earlier = betweenTicks;
    betweenTicks = null;
    Samples ofPools = earlier != null ? earlier : samplePools(snapshot);
    ThreadCensus census = instruments().census;
    if (!census.hasBegun()) {
      census.look(
          snapshot, watchedTicks.get() > 0, false, completers(snapshot), snapshot.observedMillis);
    }
    List<String> unseen = new ArrayList<>();
    for (JvmState.Pause pause : jvm.pauses) {
      if (pause.stallMillis >= NOTABLE_STALL_MILLIS) {
        unseen.clear();
        unseen.add(
            "The whole JVM stood still for "
                + Figures.duration(pause.stallMillis)
                + ", until "
                + Figures.duration(pause.agoMillis)
                + " ago, and nothing was seen in that time.");
      }
    }
    if (census.isCrowded() && !instruments().stacks.crowded) {
      unseen.add(CROWDED);
    }
    last =
        ofPools.with(
            census.tick(snapshot), jvm, instruments().framework.look(), application.get(), unseen);
    return last;
  }

  private FutureCompleters completers(Snapshot snapshot) {
    return new FutureCompleters(snapshot, last, new LiveThreads(livePools));
  }

  private Samples samplePools(Snapshot snapshot) {
    long now = snapshot.observedMillis;
    boolean watched = watchedTicks.getAndUpdate(left -> Math.max(0, left - 1)) > 0;
    boolean glance = ++ticks % TICKS_BETWEEN_GLANCES == 0;
    boolean sawAll = true;
    List<PoolStackHistory> looked = new ArrayList<>();
    for (PoolSnapshot pool : snapshot.pools) {
      if (isInCensus(pool) || (pool.threads.active != null && pool.threads.active == 0)) {
        continue;
      }
      boolean whole = watched || glance || followsChain || isUnderPressure(pool);
      sawAll &= whole;
      if (whole || pool.workers.stream().anyMatch(PoolStackHistory::runsLong)) {
        PoolStackHistory history = histories.computeIfAbsent(pool.name, PoolStackHistory::new);
        history.look(pool, whole, instruments().probe, now);
        looked.add(history);
      }
    }
    Map<Long, AwaitedTask> awaited =
        looked.isEmpty() ? Collections.emptyMap() : inspect(looked, snapshot);
    Map<String, List<BusyThreads>> work = new HashMap<>();
    followsChain = instruments().census.awaitsOthers();
    for (PoolStackHistory history : looked) {
      PoolSnapshot pool = snapshot.pool(history.name);
      work.put(history.name, history.busyThreads());
      sawAll &= history.isWellSampled();
      followsChain |= pool != null && history.awaitsOthers(isUnderPressure(pool));
    }
    histories.values().removeIf(history -> history.expire(now));
    Map<String, Profile> profiles = new HashMap<>();
    histories.forEach((name, history) -> profiles.put(name, history.profile));
    if (ticks % TICKS_BETWEEN_EXIT_CHECKS == 1) {
      onlyPoolsKeepJvmAlive = exitBlockers.areOnlyPools(snapshot);
    }
    List<String> blindSpots =
        watched || !looked.isEmpty() ? blindSpots(snapshot) : Collections.emptyList();
    return new Samples(
        profiles,
        new PoolWork(
            work,
            snapshot.pools.stream()
                .filter(StackSampler::isFull)
                .map(pool -> pool.name)
                .collect(Collectors.toSet()),
            sawAll),
        awaited,
        onlyPoolsKeepJvmAlive,
        blindSpots,
        Census.NONE,
        JvmState.UNKNOWN,
        Framework.NONE,
        ApplicationPackages.UNKNOWN);
  }

  /** Initializes the JDK's classes for reading threads. Any thread may call it. */
  public void warmUp() {
    Instruments spare = new Instruments();
    spare.reader.read(Thread.State.WAITING, new Throwable().getStackTrace(), null);
    List<Long> runnable = new ArrayList<>();
    for (Thread thread : Threads.inAnyOrder()) {
      if (Threads.stateOf(thread) == Thread.State.RUNNABLE) {
        runnable.add(Threads.idOf(thread));
      }
    }
    // Even its own stack stops the JVM.
    if (!StackDumps.isCrowd(spare.probe.computing(runnable).size())) {
      spare.probe.dump(Collections.singletonList(Threads.idOf(Thread.currentThread())));
    }
  }

  private Instruments instruments() {
    if (instruments == null) {
      instruments = new Instruments();
    }
    return instruments;
  }

  private Map<Long, AwaitedTask> inspect(List<PoolStackHistory> looked, Snapshot snapshot) {
    Instruments with = instruments();
    LiveThreads live = new LiveThreads(livePools);
    with.stacks.read(looked, live, snapshot);
    Map<Long, AwaitedTask> awaited = with.waits.trace(looked, live, snapshot);
    FutureCompleters completers = new FutureCompleters(snapshot, last, live);
    looked.forEach(history -> history.conclude(awaited, completers, snapshot.observedMillis));

    return awaited;
  }

  private static boolean isInCensus(PoolSnapshot pool) {
    return pool.kind.has(Trait.SAMPLED) || pool.kind.has(Trait.THREAD_PER_TASK);
  }

  /** A pool that is made for one task, to give it a timeout, limits nothing. */
  private static boolean isFull(PoolSnapshot pool) {
    Integer ceiling = pool.threads.ceiling;
    return isUnderPressure(pool)
        || (ceiling != null
            && pool.tasks.submitted != pool.instances.created
            && pool.history.last(3).stream()
                .anyMatch(point -> point.active >= NEARLY_FULL * ceiling));
  }

  /** Tasks have queued for two seconds running, or were just rejected. */
  private static boolean isUnderPressure(PoolSnapshot pool) {
    boolean queued = pool.queue.due != null && pool.queue.due > 0;
    boolean rejected = false;
    for (HistoryPoint point : pool.history.last(2)) {
      queued &= point.queued != 0;
      rejected |= point.rejected > 0;
    }
    return queued || rejected;
  }

  private List<String> blindSpots(Snapshot snapshot) {
    List<String> spots = new ArrayList<>();
    String missing = instruments().probe.blindSpot();
    if (!missing.isEmpty()) {
      spots.add(missing);
    }
    if (instruments().stacks.crowded) {
      spots.add(CROWDED);
    }
    for (PoolSnapshot pool : snapshot.pools) {
      if (isInCensus(pool)) {
        continue;
      }
      if (pool.name.equals(PoolSnapshot.OTHER)) {
        spots.add("The pools summed as " + pool.name + " are not judged for load.");
      } else if (pool.queue.due != null && pool.queue.due > QueueSearch.MAX_TASKS_IN_A_QUEUE) {
        spots.add(
            "Only the first "
                + QueueSearch.MAX_TASKS_IN_A_QUEUE
                + " tasks in the queue of "
                + pool.name
                + " are searched for a deadlock.");
      } else if (pool.workers.isEmpty() && pool.threads.active != null && pool.threads.active > 0) {
        spots.add("The threads of " + pool.name + " cannot be listed, so their stacks are unread.");
      }
    }
    return spots;
  }
}
