package io.poolscope.stacks;

import io.poolscope.model.Activity;
import io.poolscope.model.Snapshot;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Reads a few stacks each tick, shared fairly among pools, within a budget of pause time. */
final class StackScheduler {

  private static final int MAX_STACKS = 32;

  /** No stack was read in the last round, because too many threads were running. */
  boolean crowded;

  private final ThreadProbe probe;
  private final StackReader reader;
  private final TimeBudget budget;
  private int turn;

  StackScheduler(ThreadProbe probe, StackReader reader, TimeBudget budget) {
    this.probe = probe;
    this.reader = reader;
    this.budget = budget;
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
    crowded = StackDumps.isCrowd(running);
    if (crowded) {
      readWithoutStacks(chosen, snapshot);
    } else {
      readStacks(chosen, running, live, snapshot);
    }
  }

  private void readWithoutStacks(Map<Long, WorkerStackHistory> chosen, Snapshot snapshot) {
    Set<Long> onCpu = probe.computing(chosen.keySet());
    chosen.forEach(
        (id, history) ->
            history.read(
                StackDumps.stackless(onCpu.contains(id)),
                null,
                snapshot.observedMillis,
                snapshot.timeMillis));
  }

  private void readStacks(
      Map<Long, WorkerStackHistory> chosen, long running, LiveThreads live, Snapshot snapshot) {

    StackDumps dumps = new StackDumps(chosen.keySet(), probe, reader, live::thread);

    chosen.forEach(
        (id, history) -> {
          ThreadDump dump = dumps.of(id);
          if (dump != null && !dumps.isBetweenTasks(dump)) {
            Activity activity = dumps.activity(dump, history.cpuShare());
            history.read(
                activity,
                dumps.holder(id, dump, activity),
                snapshot.observedMillis,
                snapshot.timeMillis);
          }
        });
    budget.charge(dumps.nanos(), StackDumps.nanosToStop(running));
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
}
