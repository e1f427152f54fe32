package io.poolscope.sample;

import io.poolscope.model.PoolSnapshot;
import io.poolscope.model.Snapshot;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Finds what keeps the JVM alive once main has ended. Listing threads stops nothing. */
final class ExitBlockers {
  private ExitBlockers() {}

  static boolean areOnlyPools(Snapshot snapshot) {
    if (snapshot.pools.stream().noneMatch(pool -> pool.keepsJvmAlive)) {
      return false;
    }
    ThreadGroup root = Thread.currentThread().getThreadGroup();
    while (root.getParent() != null) {
      root = root.getParent();
    }
    Thread[] threads = new Thread[root.activeCount() + 64];
    int count = root.enumerate(threads);
    boolean mainEnded = false;
    List<Long> blockers = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      // The launcher's thread takes this name to wait for the others once main has ended.
      if (threads[i].getName().equals("DestroyJavaVM")) {
        mainEnded = true;
      } else if (!threads[i].isDaemon()) {
        blockers.add(threads[i].getId());
      }
    }
    if (!mainEnded) {
      return false;
    }
    Set<Long> workers = new HashSet<>();
    for (PoolSnapshot pool : snapshot.pools) {
      pool.workers.forEach(worker -> workers.add(worker.threadId));
    }
    return workers.containsAll(blockers);
  }
}
