package io.poolscope.stacks;

import io.poolscope.jvm.Threads;
import io.poolscope.pool.LivePool;
import io.poolscope.pool.LivePools;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The live pools and their workers for one tick, looked up only if they are needed. */
final class LiveThreads {
  private final LivePools source;
  private final Map<Long, Thread> threads = new HashMap<>();
  private final Map<Long, LivePool> owners = new HashMap<>();
  private final IdentityHashMap<LivePool, List<Long>> workerIds = new IdentityHashMap<>();
  private @Nullable List<LivePool> pools;

  LiveThreads(LivePools source) {
    this.source = source;
  }

  List<LivePool> pools() {
    if (pools == null) {
      pools = source.all();
      for (LivePool pool : pools) {
        List<Long> ids = workerIds(pool);
        for (Thread worker : pool.workers()) {
          ids.add(Threads.idOf(worker));
          threads.put(Threads.idOf(worker), worker);
          owners.put(Threads.idOf(worker), pool);
        }
      }
    }
    return pools;
  }

  @Nullable Thread thread(long id) {
    pools();
    return threads.get(id);
  }

  List<Long> runnable() {
    pools();
    List<Long> ids = new ArrayList<>();
    threads.forEach(
        (id, thread) -> {
          if (Threads.stateOf(thread) == Thread.State.RUNNABLE) {
            ids.add(id);
          }
        });
    return ids;
  }

  @Nullable LivePool owner(long threadId) {
    pools();
    return owners.get(threadId);
  }

  List<Long> workerIds(LivePool pool) {
    return workerIds.computeIfAbsent(pool, unused -> new ArrayList<>());
  }
}
