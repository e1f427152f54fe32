package io.poolscope.stacks;

import io.poolscope.jvm.Threads;
import io.poolscope.jvm.VirtualThreads;
import io.poolscope.model.Census;
import io.poolscope.model.Deadlock;
import io.poolscope.model.SampledPool;
import io.poolscope.model.Snapshot;
import io.poolscope.model.ThreadGroupSnapshot;
import io.poolscope.pool.LivePools;
import io.poolscope.pool.PoolAdapter;
import io.poolscope.pool.ThreadGroupNames;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongPredicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Looks at the state of every thread, and at the CPU time of those in no pool. That stops nothing.
 */
final class ThreadCensus {
  /** Of one core. With thousands of threads, the rounds come further apart. */
  private static final double CPU_SHARE = 0.001;

  private static final double CPU_SHARE_WHEN_WATCHED = 0.03;
  private static final long LONGEST_GAP_MILLIS = 30_000;
  private static final long CALM_GAP_MILLIS = 4000;

  /** A thread is known to stand still, and so is searched for a deadlock, only after some. */
  private static final int ROUNDS_TO_JUDGE = 4;

  private static final double PAUSE_SHARE = 0.001;

  /** What the first watch in a while may pause the JVM for, beyond the share. */
  private static final long FIRST_WATCH_NANOS = 100_000_000;

  private static final long BETWEEN_FIRST_WATCHES_MILLIS = 300_000;
  private static final long BETWEEN_GLANCES_MILLIS = 15_000;

  /** A crowd on the CPU can thin out for a moment, and be back before the JVM has stopped. */
  private static final long CROWD_LASTS_MILLIS = 10_000;

  private final ThreadProbe probe;
  private final LongPredicate isWorker;
  private final TimeBudget ofPools;
  private final TimeBudget budget = new TimeBudget(PAUSE_SHARE);
  private final Map<Long, TrackedThread> threads = new HashMap<>();
  private final ThreadGroups groups = new ThreadGroups();
  private final GroupStacks stacks;
  private final LivePools livePools;
  private final VirtualThreadCensus virtual;
  private final DeadlockSearch deadlockSearch;
  private List<Deadlock> deadlocks = Collections.emptyList();
  private int rounds;
  private long roundAt;
  private long costNanos;
  private long costBeforeNanos;
  private long glanceAt = -BETWEEN_GLANCES_MILLIS;
  private long watchedAt = -BETWEEN_FIRST_WATCHES_MILLIS;
  private int stacksRead;
  private boolean isSampled;
  private boolean isCalm;
  private long crowdedAt = -CROWD_LASTS_MILLIS;
  private boolean hasUnlistedThreads;

  /** The budget is that of the pools' stacks, which it uses while they do not. */
  ThreadCensus(
      ThreadProbe probe,
      StackReader reader,
      Pins pins,
      LivePools livePools,
      LongPredicate isWorker,
      TimeBudget ofPools) {
    this.livePools = livePools;
    virtual = new VirtualThreadCensus(probe, groups, isWorker);
    this.probe = probe;
    this.isWorker = isWorker;
    this.ofPools = ofPools;
    stacks = new GroupStacks(probe, reader, pins);
    deadlockSearch = new DeadlockSearch(probe, reader);
  }

  boolean hasBegun() {
    return rounds > 0;
  }

  /**
   * Takes a round, unless the last ones were too costly for that. A chain may lead to any group.
   */
  void look(
      Snapshot lastTick,
      boolean watched,
      boolean followsChain,
      FutureCompleters completers,
      long now) {
    if (watched && now - watchedAt >= BETWEEN_FIRST_WATCHES_MILLIS) {
      budget.grant(FIRST_WATCH_NANOS);
      deadlockSearch.budget.grant(FIRST_WATCH_NANOS);
    }
    watchedAt = watched ? now : watchedAt;
    // The cheaper of two, since one round can have classes to load or many new threads to name.
    double gap =
        Math.min(costNanos, costBeforeNanos) / 1e6 / (watched ? CPU_SHARE_WHEN_WATCHED : CPU_SHARE);
    gap = isCalm && !watched && !followsChain ? Math.max(gap, (double) CALM_GAP_MILLIS) : gap;
    if (rounds > 0 && now - roundAt < Math.min(gap, LONGEST_GAP_MILLIS)) {
      return;
    }
    long self = Threads.idOf(Thread.currentThread());
    long before = probe.cpuNanos(self);
    try {
      takeRound(lastTick, watched, followsChain, completers, now);
    } finally {
      threads.values().forEach(thread -> thread.live = null);
      virtual.followed().forEach(thread -> thread.live = null);
    }
    costBeforeNanos = costNanos;
    costNanos = probe.cpuNanos(self) - before;
  }

  private void takeRound(
      Snapshot lastTick,
      boolean watched,
      boolean followsChain,
      FutureCompleters completers,
      long now) {
    groups.all().forEach(GroupHistory::beginRound);
    lookAtEach(lastTick, now);
    CensusRound round =
        new CensusRound(
            now, threads, probe, lastTick, completers, now - crowdedAt < CROWD_LASTS_MILLIS);
    deadlocks = deadlockSearch.search(round);

    List<GroupHistory> all = groups.all();
    TimeBudget paying =
        budget.allows(now) ? budget : ofPools.allows(now) && ofPools.hasPlenty() ? ofPools : null;
    if (paying != null) {
      boolean glance = now - glanceAt >= BETWEEN_GLANCES_MILLIS;
      glanceAt = glance ? now : glanceAt;
      stacks.read(all, watched || glance || followsChain, round, paying);
    }
    stacks.readVirtual(all, watched, round);
    all.forEach(group -> group.conclude(now));
    groups.dropExpired(now);
    isSampled = stacks.crowded || all.stream().allMatch(GroupHistory::isSampled);
    stacksRead =
        (int)
            Stream.concat(threads.values().stream(), virtual.followed().stream())
                .filter(thread -> thread.place != null)
                .count();
    roundAt = now;
    rounds++;
    isCalm =
        rounds >= ROUNDS_TO_JUDGE
            && isSampled
            && all.stream().noneMatch(GroupHistory::isUnderPressure);
    crowdedAt = round.foundCrowd() ? now : crowdedAt;
  }

  private void lookAtEach(Snapshot lastTick, long now) {
    PoolThreads poolThreads = new PoolThreads(lastTick, livePools);
    List<Thread> platformThreads = Threads.inAnyOrder();
    for (Thread live : platformThreads) {
      TrackedThread thread = threads.computeIfAbsent(Threads.idOf(live), TrackedThread::new);
      thread.live = live;
      thread.inCountedTask = poolThreads.inCountedTasks.contains(thread.id);
      thread.join(groupOf(thread, live, poolThreads, now));
      lookAt(thread, live, now);
    }
    threads.values().removeIf(thread -> thread.live == null);
    if (VirtualThreads.areInUse()) {
      virtual.look(platformThreads, poolThreads.executors, now);
      hasUnlistedThreads = !VirtualThreads.areAllListed();
    }
  }

  /** A thread stays in its first group, whatever a task calls it later. */
  private @Nullable GroupHistory groupOf(
      TrackedThread thread, Thread live, PoolThreads poolThreads, long now) {
    String pool = poolThreads.pools.get(thread.id);
    if (pool != null) {
      GroupHistory group = groups.ofPool(pool, false, now);
      PoolAdapter adapter = poolThreads.adapters.get(pool);
      if (group != null && group.sampled == null && adapter != null) {
        group.sampled = new SampledPoolHistory(adapter);
      }
      return group;
    }
    if (isWorker.test(thread.id)) {
      return null;
    }
    return thread.group == null || thread.group.isPartOfPool
        ? groups.of(ThreadGroupNames.of(live), false, now)
        : thread.group;
  }

  private void lookAt(TrackedThread thread, Thread live, long now) {
    Thread.State state = Threads.stateOf(live);
    GroupHistory group = thread.group;
    // Of a worker only this matters here: whether it may be in a deadlock.
    boolean timed =
        group != null || state == Thread.State.RUNNABLE || DeadlockSearch.awaitsLock(live, state);
    boolean isNew = thread.lookedAt < 0 && rounds > 0;
    long cpuNanos = timed ? probe.cpuNanos(thread.id) : -1;
    long used = thread.look(state, cpuNanos, now);
    if (group != null) {
      group.addNewThreads(isNew ? 1 : 0);
      group.add(thread, isNew ? Math.max(0, cpuNanos) : used, now);
    }
  }

  /** Once a tick. */
  Census tick(Snapshot snapshot) {
    long ageMillis = Math.max(0, snapshot.observedMillis - roundAt);
    boolean recent = ageMillis <= 2 * LONGEST_GAP_MILLIS;
    Map<String, SampledPool> pools = new HashMap<>();
    List<ThreadGroupSnapshot> rows = groups.tick(snapshot, rounds == 1, pools);
    return new Census(
        rows,
        pools,
        deadlocks,
        threads.size(),
        virtual.threads,
        stacksRead,
        ageMillis,
        rounds >= ROUNDS_TO_JUDGE && recent && isSampled,
        hasUnlistedThreads);
  }

  boolean awaitsOthers() {
    return groups.all().stream().anyMatch(GroupHistory::awaitsOthers);
  }

  boolean isCrowded() {
    return stacks.crowded;
  }
}
