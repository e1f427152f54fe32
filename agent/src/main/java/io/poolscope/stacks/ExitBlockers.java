package io.poolscope.stacks;

import io.poolscope.jvm.Threads;
import io.poolscope.model.PoolSnapshot;
import io.poolscope.model.Snapshot;
import java.lang.ref.WeakReference;
import java.util.HashSet;
import java.util.Set;

/** Finds what keeps the JVM alive once main has ended. Listing threads stops nothing. */
final class ExitBlockers {
  /** A thread that was taken for no worker may have been one that was too new to be known. */
  private static final long WITNESS_VALID_MILLIS = 60_000;

  /**
   * A thread outside the pools that is no daemon, such as main. While it lives, no list is needed.
   */
  private WeakReference<Thread> witness = new WeakReference<>(null);

  private long witnessAt;

  boolean areOnlyPools(Snapshot snapshot) {
    Thread known = witness.get();
    if (known != null
        && known.isAlive()
        && snapshot.observedMillis - witnessAt < WITNESS_VALID_MILLIS) {
      return false;
    }
    Set<Long> workers = new HashSet<>();
    for (PoolSnapshot pool : snapshot.pools) {
      // A server's acceptors are meant to outlive main, also where they run in its pool.
      if (pool.keepsJvmAlive && pool.leasedThreads() == 0) {
        pool.workers.forEach(worker -> workers.add(worker.threadId));
      }
    }
    if (workers.isEmpty()) {
      return false;
    }

    boolean mainEnded = false;
    for (Thread thread : Threads.all()) {
      // The launcher's thread takes this name to wait for the others once main has ended.
      if (thread.getName().equals("DestroyJavaVM")) {
        mainEnded = true;
      } else if (!thread.isDaemon() && !workers.contains(Threads.idOf(thread))) {
        witness = new WeakReference<>(thread);
        witnessAt = snapshot.observedMillis;
        return false;
      }
    }
    return mainEnded;
  }
}
