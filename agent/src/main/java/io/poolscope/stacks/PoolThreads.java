package io.poolscope.stacks;

import io.poolscope.jvm.Threads;
import io.poolscope.model.PoolKind.Trait;
import io.poolscope.model.PoolSnapshot;
import io.poolscope.model.Snapshot;
import io.poolscope.model.WorkerSnapshot;
import io.poolscope.pool.LivePool;
import io.poolscope.pool.LivePools;
import io.poolscope.pool.PoolAdapter;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Set;

/** For one round: the threads of the pools that need a look beyond their hooks. */
final class PoolThreads {
  /** The name of each thread's pool, by the thread's id. */
  final Map<Long, String> pools = new HashMap<>();

  /** Of the sampled pools, by name. */
  final Map<String, PoolAdapter> adapters = new HashMap<>();

  final Set<Long> inCountedTasks = new HashSet<>();

  /** Those that start a thread for each task, with the names of their rows. */
  final IdentityHashMap<Object, String> executors = new IdentityHashMap<>();

  PoolThreads(Snapshot lastTick, LivePools livePools) {
    for (PoolSnapshot pool : lastTick.pools) {
      if (pool.kind.has(Trait.RUNS_FORKED_TASKS)) {
        pool.workers.forEach(worker -> add(worker, pool.name));
      } else if (pool.kind.has(Trait.SAMPLED)) {
        livePools.named(pool.name).forEach(this::addSampled);
      } else if (pool.kind.has(Trait.THREAD_PER_TASK)) {
        livePools.named(pool.name).forEach(live -> executors.put(live.executor(), pool.name));
      }
    }
  }

  private void add(WorkerSnapshot worker, String pool) {
    pools.put(worker.threadId, pool);
    if (worker.busy) {
      inCountedTasks.add(worker.threadId);
    }
  }

  private void addSampled(LivePool pool) {
    adapters.put(pool.name(), pool.adapter());
    pool.workers().forEach(thread -> pools.put(Threads.idOf(thread), pool.name()));
  }
}
