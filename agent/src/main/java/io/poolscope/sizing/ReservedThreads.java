package io.poolscope.sizing;

import io.poolscope.diagnose.PoolLoad;
import io.poolscope.model.PoolKind.Trait;
import io.poolscope.model.PoolSnapshot;
import io.poolscope.model.Samples;

/** Threads that count towards a pool's size and take no task from its queue. */
public final class ReservedThreads {
  /** They run tasks that never end, and count as busy. */
  public final int inLoops;

  /** They are the pool's own, such as Jetty's acceptors and selectors. */
  private final int leased;

  public ReservedThreads(PoolSnapshot pool, Samples samples) {
    inLoops =
        (int)
            samples.profile(pool.name).workers.values().stream()
                .filter(sample -> sample.lifelong)
                .count();
    leased =
        pool.kind.has(Trait.GROWS_BEFORE_QUEUEING) && pool.threads.ceiling != null
            ? Math.max(0, PoolLoad.orZero(pool.settings.max) - pool.threads.ceiling)
            : 0;
  }

  public int all() {
    return inLoops + leased;
  }
}
