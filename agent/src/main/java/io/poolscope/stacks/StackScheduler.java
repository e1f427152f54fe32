package io.poolscope.stacks;

import io.poolscope.model.Activity;
import io.poolscope.model.Cause;
import io.poolscope.model.LockHolder;
import io.poolscope.model.Snapshot;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads a few stacks each tick, shared fairly among pools, within a budget of pause time. */
final class StackScheduler {
  private static final double PAUSE_SHARE = 0.003;
  private static final int MAX_STACKS = 32;
  private static final int MAX_HOLDERS = 8;

  /** The JVM's own thread can wait behind every running one, a time slice each. */
  private static final long NANOS_TO_STOP_A_RUNNING_THREAD = 3_000_000;

  /** With this many threads in line for each core, a single stop would overrun the budget. */
  private static final int CROWD_FOR_EACH_CORE = 20;

  /** No stack was read in the last round, because too many threads were running. */
  boolean crowded;

  private final ThreadProbe probe;
  private final StackReader reader = new StackReader();
  private final TimeBudget budget = new TimeBudget(PAUSE_SHARE);
  private int turn;

  StackScheduler(ThreadProbe probe) {
    this.probe = probe;
  }

  void read(List<PoolStackHistory> pools, LiveThreads live, Snapshot snapshot) {
    crowded = false;
    if (!budget.allows(snapshot.observedMillis)) {
      return;
    }
    Map<Long, WorkerStackHistory> chosen = choose(pools);
    if (chosen.isEmpty()) {
      return;
    }
    // Asked now, since a starved sampler can be seconds behind its snapshot.
    List<Long> runnable = live.runnable();
    int running = runnable.isEmpty() ? 0 : probe.computing(runnable).size();
    crowded = running >= CROWD_FOR_EACH_CORE * Runtime.getRuntime().availableProcessors();
    if (crowded) {
      readWithoutStacks(chosen, snapshot);
    } else {
      readStacks(chosen, running, live, snapshot);
    }
  }

  private void readWithoutStacks(Map<Long, WorkerStackHistory> chosen, Snapshot snapshot) {
    Set<Long> onCpu = probe.computing(chosen.keySet());
    chosen.forEach(
        (id, history) -> {
          Cause cause = onCpu.contains(id) ? Cause.CPU : Cause.UNKNOWN;
          Activity stackless = new Activity(cause, null, null, false, Collections.emptyList());
          history.read(stackless, null, snapshot.observedMillis, snapshot.timeMillis);
        });
  }

  private void readStacks(
      Map<Long, WorkerStackHistory> chosen, long running, LiveThreads live, Snapshot snapshot) {
    long start = System.nanoTime();
    Map<Long, ThreadDump> dumps = new HashMap<>(probe.dump(chosen.keySet()));
    for (Long id : chosen.keySet()) {
      Thread thread = dumps.containsKey(id) ? null : live.thread(id);
      if (thread != null) {
        dumps.put(id, ThreadDump.of(thread));
      }
    }
    Set<Long> holders = new HashSet<>();
    for (ThreadDump dump : dumps.values()) {
      if (dump.owner != null && !dumps.containsKey(dump.ownerId) && holders.size() < MAX_HOLDERS) {
        holders.add(dump.ownerId);
      }
    }
    if (!holders.isEmpty()) {
      dumps.putAll(probe.dump(holders));
    }
    budget.charge(System.nanoTime() - start, running * NANOS_TO_STOP_A_RUNNING_THREAD);
    Map<Long, Activity> holding = new HashMap<>();
    chosen.forEach(
        (id, history) -> {
          ThreadDump dump = dumps.get(id);
          if (dump != null && !dump.isBetweenTasks()) {
            Activity activity = reader.read(dump.state, dump.stack, history.cpuShare());
            LockHolder holder = activity.cause == Cause.LOCK ? holder(dump, dumps, holding) : null;
            history.read(activity, holder, snapshot.observedMillis, snapshot.timeMillis);
          }
        });
  }

  private Map<Long, WorkerStackHistory> choose(List<PoolStackHistory> pools) {
    List<PoolStackHistory> inTurn = new ArrayList<>(pools);
    inTurn.removeIf(pool -> pool.unread.isEmpty());
    Collections.rotate(inTurn, -turn);
    Map<Long, WorkerStackHistory> chosen = new HashMap<>();
    while (!inTurn.isEmpty() && chosen.size() < MAX_STACKS) {
      PoolStackHistory pool = inTurn.remove(0);
      WorkerStackHistory history = pool.unread.remove();
      chosen.put(history.worker.threadId, history);
      turn++;
      if (!pool.unread.isEmpty()) {
        inTurn.add(pool);
      }
    }
    return chosen;
  }

  private @Nullable LockHolder holder(
      ThreadDump waiter, Map<Long, ThreadDump> dumps, Map<Long, Activity> holding) {
    if (waiter.lock == null || waiter.owner == null) {
      return null;
    }
    ThreadDump owner = dumps.get(waiter.ownerId);
    Activity activity = null;
    if (owner != null && !waiter.lock.equals(owner.lock) && !owner.isBetweenTasks()) {
      activity =
          holding.computeIfAbsent(
              waiter.ownerId, id -> reader.read(owner.state, owner.stack, null));
    }
    return new LockHolder(waiter.lock, waiter.ownerId, waiter.owner, activity);
  }
}
