package io.poolscope.diagnose;

import io.poolscope.model.Figures;
import io.poolscope.model.PoolKind.Trait;
import io.poolscope.model.PoolSnapshot;
import io.poolscope.model.RuleName;
import io.poolscope.model.Severity;
import org.jspecify.annotations.Nullable;

/** Cancelled tasks fill the queue. */
final class CancelledPileup implements PoolRule {
  private static final int NOTABLE = 1000;
  private static final int COSTLY = 10_000;

  @Override
  public @Nullable FindingCandidate check(PoolSnapshot pool, RuleInput input) {
    int cancelled = PoolLoad.orZero(pool.queue.cancelled);
    int size = PoolLoad.orZero(pool.queue.size);
    int capacity = PoolLoad.orZero(pool.settings.queueCapacity);
    boolean takesTheRoom = capacity > 0 && cancelled >= Math.max(5, capacity / 2);
    if (!takesTheRoom && cancelled < Math.max(NOTABLE, size / 2)) {
      return null;
    }
    return new FindingCandidate(RuleName.CANCELLED_PILEUP, pool.name)
        .severity(takesTheRoom || cancelled >= COSTLY ? Severity.WARNING : Severity.INFO)
        .steadied(5)
        .measuredBy("cancelled", cancelled)
        .with("queued", size)
        .with("createdBy", pool.createdBy)
        .says(
            Figures.number(cancelled)
                + " of the "
                + Figures.counted(size, "task")
                + " in the queue are cancelled. Each keeps its slot and memory until its turn.",
            pool.kind.has(Trait.DELAYS_TASKS)
                ? "Call setRemoveOnCancelPolicy(true) on the scheduler."
                : "Call remove on the pool after cancelling a task, or purge from time to time.");
  }
}
