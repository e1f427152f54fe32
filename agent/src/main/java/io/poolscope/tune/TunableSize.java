package io.poolscope.tune;

import io.poolscope.diagnose.PoolLoad;
import io.poolscope.model.ChangeRefused;
import io.poolscope.model.ChangeRefused.Why;
import io.poolscope.model.PoolKind.Trait;
import io.poolscope.model.PoolSnapshot;
import io.poolscope.model.RunState;
import io.poolscope.model.Settings;
import io.poolscope.model.TuningGoal;
import java.util.Objects;

/** What "so many threads" means for one pool, in terms of its core and its max. */
final class TunableSize {
  final int initial;

  private final boolean growsFirst;
  private final boolean queueCanFill;
  private final int ownCore;
  private final int ownMax;
  private final int mostThreads;

  /** Throws {@link ChangeRefused} for a pool that is not to be tuned. */
  TunableSize(PoolSnapshot pool, TuningGoal goal) {
    requireTunable(pool, goal);
    growsFirst = pool.growsFirst();
    queueCanFill = !Objects.equals(pool.settings.queueCapacity, Settings.UNBOUNDED);
    ownCore = PoolLoad.orZero(pool.settings.core);
    ownMax = PoolLoad.orZero(pool.settings.max);
    mostThreads = goal.maxThreads;
    initial =
        growsFirst
            ? ownMax
            : Math.max(Math.max(1, ownCore), Math.min(ownMax, PoolLoad.orZero(pool.threads.size)));
    if (initial > TuningGoal.MOST_THREADS) {
      throw refusal(
          pool,
          Why.IMPOSSIBLE,
          "It starts a thread for each task that would wait, and has no bound to tune.");
    }
  }

  private static void requireTunable(PoolSnapshot pool, TuningGoal goal) {
    if (!pool.kind.canBeReplayed()) {
      throw refusal(
          pool,
          Why.IMPOSSIBLE,
          "A " + pool.kind.id() + " pool has no one queue whose wait its size decides.");
    }
    if (pool.state != RunState.RUNNING || pool.instances.running == 0) {
      throw refusal(pool, Why.IMPOSSIBLE, "It has been shut down.");
    }
    if (pool.sumsSeveralPools()) {
      throw refusal(
          pool,
          Why.IMPOSSIBLE,
          "The name stands for several pools, and the load on each is not known.");
    }
    boolean neverGrows =
        pool.kind.has(Trait.GROWS_WHEN_QUEUE_IS_FULL) && PoolLoad.orZero(pool.threads.ceiling) <= 1;
    if (PoolLoad.orZero(pool.settings.max) <= 1 || neverGrows) {
      throw refusal(
          pool,
          Why.IMPOSSIBLE,
          "It has a single thread, which may be there to keep its tasks in order. If it is not, resize it first.");
    }
    if (pool.kind.has(Trait.SHRINKS_ONLY_WHEN_IDLE) && !goal.force) {
      throw refusal(
          pool,
          Why.NEEDS_FORCE,
          "A "
              + pool.kind.id()
              + " pool ends threads only when they are idle, so a step that does harm under load"
              + " cannot be taken back at once. Use force to go ahead.");
    }
  }

  private static ChangeRefused refusal(PoolSnapshot pool, Why why, String sentence) {
    return new ChangeRefused(why, pool.name + " is not tuned. " + sentence);
  }

  Settings settings(int threads, boolean shrinks) {
    int core = growsFirst ? Math.min(ownCore, threads) : threads;
    // On the way up a pool keeps the threads that it may add when its queue is full. On the way
    // down it cannot: those above core would stay for as long as they have work.
    int max =
        growsFirst || shrinks || !queueCanFill
            ? threads
            : Math.max(threads, Math.min(ownMax, mostThreads));
    return new Settings(core, max, null, null, null, null);
  }

  /** The most threads that the pool can reach with these settings. */
  int reach(Settings settings) {
    return PoolLoad.orZero(growsFirst || queueCanFill ? settings.max : settings.core);
  }
}
