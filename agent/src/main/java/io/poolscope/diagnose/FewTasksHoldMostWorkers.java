package io.poolscope.diagnose;

import io.poolscope.model.Figures;
import io.poolscope.model.PoolSnapshot;
import io.poolscope.model.RuleName;
import io.poolscope.model.TaskTypeSnapshot;
import org.jspecify.annotations.Nullable;

/**
 * What a slowdown looks like when it began before the attach. With no past to compare with, it may
 * also be normal.
 */
final class FewTasksHoldMostWorkers implements PoolRule {
  private static final int SEVERAL = 4;
  private static final long LONG_MILLIS = 2000;
  private static final int TIMES_LONGER = 20;
  private static final int ENOUGH_RUNS = 10;

  @Override
  public @Nullable FindingCandidate check(PoolSnapshot pool, RuleInput input) {
    int active = PoolLoad.orZero(pool.threads.active);
    boolean olderThanAgent = pool.createdBy == null;
    if (!olderThanAgent || active < SEVERAL || !new RecentHistory(pool, 6).keepsArriving()) {
      return null;
    }
    for (TaskTypeSnapshot type : pool.taskTypes) {
      double usual = PoolLoad.orZero(type.runTime.p50Millis);
      LongRuns runs =
          new LongRuns(
              pool, input, type.name, Math.max(LONG_MILLIS, Math.round(TIMES_LONGER * usual)));
      if (type.runTime.samples >= ENOUGH_RUNS
          && runs.commonest != null
          && runs.workers >= Math.max(SEVERAL, active / 2)) {
        return new FindingCandidate(RuleName.SLOWDOWN, pool.name)
            .about("task", type.name)
            .unclear(
                runs.sentence(runs.commonest, input.chain(pool.name, runs.commonest, runs.workers))
                    + " Half of the runs of "
                    + type.name
                    + " take under "
                    + Figures.duration(usual)
                    + ". The agent came too late to know whether this is new: look at what that line used to take.");
      }
    }
    return null;
  }
}
