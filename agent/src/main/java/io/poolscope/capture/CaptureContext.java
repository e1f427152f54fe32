package io.poolscope.capture;

import io.poolscope.capture.threadlocal.Leftovers;
import io.poolscope.capture.timing.CollectorSignal;
import io.poolscope.pool.PoolCatalog;
import org.jspecify.annotations.Nullable;

/** What the captures of all pools share. */
final class CaptureContext {
  private static final int FULL_DEPTH = 4096;

  final CollectorSignal collector = new CollectorSignal();
  final PoolCatalog catalog;
  final boolean timeEveryTask;

  /** How deep a queue can be with every task in it stamped. */
  final int fullDepth;

  /** Null if ThreadLocals are not checked. */
  final @Nullable Leftovers leftovers;

  CaptureContext(PoolCatalog catalog, boolean timeEveryTask, boolean threadLocals) {
    this.catalog = catalog;
    this.timeEveryTask = timeEveryTask;
    this.leftovers = threadLocals ? new Leftovers() : null;
    this.fullDepth =
        timeEveryTask
            ? (int) Math.max(FULL_DEPTH, Math.min(1 << 20, Runtime.getRuntime().maxMemory() >> 12))
            : FULL_DEPTH;
  }
}
