package io.poolscope.diagnose;

import io.poolscope.model.AwaitedTask;
import io.poolscope.model.AwaitedThread;
import io.poolscope.model.PoolSnapshot;
import io.poolscope.model.WorkerSample;
import io.poolscope.model.WorkerSnapshot;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The workers that can never move, because every thread that could free them is one of them. */
final class WaitGraph {
  /** A parked worker, and the threads of which one must move first. */
  static final class Waiter {
    final PoolSnapshot pool;
    final WorkerSnapshot worker;
    final List<Long> needs;

    /** Null where it waits for a lock. */
    final @Nullable AwaitedTask awaited;

    Waiter(
        PoolSnapshot pool, WorkerSnapshot worker, List<Long> needs, @Nullable AwaitedTask awaited) {
      this.pool = pool;
      this.worker = worker;
      this.needs = needs;
      this.awaited = awaited;
    }
  }

  private final Map<Long, Waiter> stuck = new LinkedHashMap<>();

  WaitGraph(RuleInput input) {
    for (PoolSnapshot pool : input.pools) {
      for (WorkerSnapshot worker : pool.workers) {
        Waiter waiter = worker.busy ? waiter(pool, worker, input) : null;
        if (waiter != null) {
          stuck.put(worker.threadId, waiter);
        }
      }
    }
    // Waiters on one queue share one list, which need be judged only once in each round.
    IdentityHashMap<List<Long>, Boolean> canMove = new IdentityHashMap<>();
    do {
      canMove.clear();
    } while (stuck
        .values()
        .removeIf(
            waiter ->
                canMove.computeIfAbsent(
                    waiter.needs, needs -> needs.isEmpty() || !stuck.keySet().containsAll(needs))));
  }

  private static @Nullable Waiter waiter(
      PoolSnapshot pool, WorkerSnapshot worker, RuleInput input) {
    if (worker.state == Thread.State.RUNNABLE) {
      return null;
    }
    AwaitedTask awaited = input.samples.awaited.get(worker.threadId);
    if (awaited != null && awaited.run == worker.run) {
      return new Waiter(pool, worker, awaited.runners, awaited);
    }
    WorkerSample sample = input.sample(pool, worker);
    return sample == null
            || sample.holder == null
            || sample.holder.role != AwaitedThread.Role.HOLDS_LOCK
        ? null
        : new Waiter(pool, worker, Collections.singletonList(sample.holder.threadId), null);
  }

  /** The stuck workers, under the name of a pool in the cycle that they hang on. */
  Map<String, List<Waiter>> knots() {
    Map<Long, String> roots = new HashMap<>();
    Map<String, List<Waiter>> knots = new TreeMap<>();
    for (Waiter waiter : stuck.values()) {
      String root = roots.computeIfAbsent(waiter.needs.get(0), this::root);
      knots.computeIfAbsent(root, name -> new ArrayList<>()).add(waiter);
    }
    return knots;
  }

  /** Follows the waits until they come round, and takes the first name on that round. */
  private String root(long from) {
    Set<Long> passed = new HashSet<>();
    long at = from;
    while (passed.add(at)) {
      at = stuck(at).needs.get(0);
    }
    Collection<String> round = new ArrayList<>();
    for (passed.clear(); passed.add(at); at = stuck(at).needs.get(0)) {
      round.add(stuck(at).pool.name);
    }
    return Collections.min(round);
  }

  private Waiter stuck(long threadId) {
    return Objects.requireNonNull(stuck.get(threadId));
  }
}
