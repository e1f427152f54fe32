package io.poolscope.diagnose;

import io.poolscope.model.Figures;
import io.poolscope.model.PoolKind.Trait;
import io.poolscope.model.PoolSnapshot;
import io.poolscope.model.RuleName;
import io.poolscope.model.RunState;
import io.poolscope.model.Settings;
import io.poolscope.model.Severity;
import org.jspecify.annotations.Nullable;

/** Tasks wait while the queue keeps the pool from growing to its max. */
final class MaxUnreachable implements PoolRule {
  private static final int SECONDS = 5;
  private static final double REAL_WAIT_MILLIS = 250;

  /** Judged by what the pool does, since a queue of the application's own may force growth. */
  static boolean holds(PoolSnapshot pool) {
    int threads = PoolLoad.orZero(pool.threads.size);
    return PoolLoad.waiting(pool) > 0
        && pool.kind.has(Trait.GROWS_WHEN_QUEUE_IS_FULL)
        && pool.state == RunState.RUNNING
        && pool.instances.running <= 1
        && threads >= Math.max(1, PoolLoad.orZero(pool.settings.core))
        && threads < PoolLoad.orZero(pool.settings.max)
        && new RecentHistory(pool, SECONDS).always(p -> p.queued > 0 && p.threads == threads)
        && PoolLoad.expectedWaitMillis(pool) >= REAL_WAIT_MILLIS;
  }

  @Override
  public @Nullable FindingCandidate check(PoolSnapshot pool, RuleInput input) {
    if (!holds(pool)) {
      return null;
    }
    Settings settings = pool.settings;
    int capacity = PoolLoad.orZero(settings.queueCapacity);
    int max = PoolLoad.orZero(settings.max);
    Bottleneck bottleneck = input.bottleneck(pool);
    boolean useless = bottleneck.moreThreadsAreUseless();
    String summary =
        Figures.counted(PoolLoad.waiting(pool), "task")
            + " queued, yet the pool stays at "
            + Figures.counted(PoolLoad.orZero(pool.threads.size), "thread")
            + (max == Integer.MAX_VALUE ? " though its max is unlimited" : " of its max of " + max)
            + ". It grows past core only when its queue is full, and "
            + (capacity > 0
                ? "that takes " + Figures.counted(capacity, "task") + "."
                : "this queue is never full.");
    String advice =
        useless
            ? "Leave the sizes for now. " + bottleneck.advice()
            : "Raise core, not max; with allowCoreThreadTimeOut, idle threads still end. The advise"
                + " command works out how far.";
    return new FindingCandidate(RuleName.MAX_UNREACHABLE, pool.name)
        .severity(useless ? Severity.INFO : Severity.WARNING)
        .steadied(2)
        .with("core", settings.core)
        .with("max", settings.max)
        .with("queueCapacity", settings.queueCapacity)
        .measuredBy("queued", PoolLoad.waiting(pool))
        .with("createdBy", pool.createdBy)
        .says(summary, advice);
  }
}
