package io.poolscope.diagnose;

import io.poolscope.model.PoolKind.Trait;
import io.poolscope.model.PoolSnapshot;
import io.poolscope.model.RunState;

/**
 * Work that was wanted and not done: callers time out or cancel while every worker is busy, which
 * keeps a queue short.
 */
final class AbandonedTasks {
  private static final double NOTABLE_SHARE = 0.1;
  private static final double FULL = 0.9;

  private AbandonedTasks() {}

  /**
   * Of the tasks submitted in these last seconds, or 0 unless that is notable and went on
   * throughout.
   */
  static double share(PoolSnapshot pool, int seconds) {
    // A timer is cancelled because it is no longer needed.
    if (pool.tasks.removed == 0
        || pool.kind.has(Trait.DELAYS_TASKS)
        || pool.state != RunState.RUNNING) {
      return 0;
    }
    RecentHistory window = new RecentHistory(pool, seconds);
    int ceiling = PoolLoad.orZero(pool.threads.ceiling);
    // The victims of discard-oldest are told by the rule for rejections.
    boolean holds =
        ceiling > 0
            && pool.history.size() >= seconds
            && window.keepsArriving()
            && window.sum(p -> p.rejected) == 0;
    for (int third = 0; third < 3; third++) {
      RecentHistory part = window.part(third, 3);
      holds &=
          part.sum(p -> p.removed) > 0
              && part.mean(p -> p.active)
                  >= FULL * Math.min(ceiling, PoolLoad.orZero(pool.threads.size));
    }
    double share =
        holds
            ? Math.min(1, window.sum(p -> p.removed + p.unwanted) / window.sum(p -> p.submitted))
            : 0;
    return share >= NOTABLE_SHARE ? share : 0;
  }
}
