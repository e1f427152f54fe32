package io.poolscope.sizing;

import io.poolscope.model.PoolSnapshot;
import io.poolscope.model.Samples;

/** Threads that count towards a pool's size and take no task from its queue. */
public final class ReservedThreads {
  /** They run tasks that never end, and count as busy. */
  public final int inLoops;

  private final int leased;

  public ReservedThreads(PoolSnapshot pool, Samples samples) {
    inLoops =
        (int)
            samples.profile(pool.name).workers.values().stream()
                .filter(sample -> sample.lifelong)
                .count();
    leased = pool.leasedThreads();
  }

  public int all() {
    return inLoops + leased;
  }
}
