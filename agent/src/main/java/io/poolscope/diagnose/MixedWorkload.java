package io.poolscope.diagnose;

import io.poolscope.model.ApplicationPackages;
import io.poolscope.model.Figures;
import io.poolscope.model.PoolSnapshot;
import io.poolscope.model.RuleName;
import io.poolscope.model.TaskTypeSnapshot;
import io.poolscope.model.WorkerSnapshot;
import org.jspecify.annotations.Nullable;

/** Short tasks wait behind another, long, kind of task. */
final class MixedWorkload implements PoolRule {
  private static final int TIMES_LONGER = 20;
  private static final double REAL_WAIT_MILLIS = 100;
  private static final int ENOUGH_SAMPLES = 10;

  @Override
  public @Nullable FindingCandidate check(PoolSnapshot pool, RuleInput input) {
    if (pool.taskTypes.size() < 2 || PoolLoad.orZero(pool.queueWait.p95Millis) < REAL_WAIT_MILLIS) {
      return null;
    }
    // The timings cover a minute. The trouble must be of now, and more than one batch.
    RecentHistory window = new RecentHistory(pool, 10);
    if (!window.keepsArriving() || window.count(p -> p.queued > 0) < 5) {
      return null;
    }
    TaskTypeSnapshot hog = hog(pool);
    if (hog == null) {
      return null;
    }
    for (TaskTypeSnapshot type : pool.taskTypes) {
      double run = PoolLoad.orZero(type.runTime.p95Millis);
      double wait = PoolLoad.orZero(type.queueWait.meanMillis);
      if (type.runTime.samples >= ENOUGH_SAMPLES
          && type.perSecond != null
          && type.perSecond.submitted > 0
          && run * TIMES_LONGER <= PoolLoad.orZero(hog.runTime.p50Millis)
          && wait >= Math.max(REAL_WAIT_MILLIS, 5 * run)
          && canBeParted(type, hog, input.samples.application)) {
        return describe(pool, type, hog);
      }
    }
    return null;
  }

  /** Not so a server's own tasks, of which one accepts a connection and one serves its request. */
  private static boolean canBeParted(
      TaskTypeSnapshot victim, TaskTypeSnapshot hog, ApplicationPackages application) {
    return !LibraryTasks.isMadeAndSubmittedByOne(victim, application)
        || !LibraryTasks.isMadeAndSubmittedByOne(hog, application);
  }

  /** The type with long runs that takes most of the workers' time, if one does. */
  private static @Nullable TaskTypeSnapshot hog(PoolSnapshot pool) {
    double all = pool.taskTypes.stream().mapToDouble(type -> workerMillis(pool, type)).sum();
    for (TaskTypeSnapshot type : pool.taskTypes) {
      if (workerMillis(pool, type) > all / 2
          && PoolLoad.orZero(type.runTime.p50Millis) >= REAL_WAIT_MILLIS) {
        return type;
      }
    }
    return null;
  }

  /** Over the last ten seconds, with the runs that have not ended. */
  private static double workerMillis(PoolSnapshot pool, TaskTypeSnapshot type) {
    double finished = type.perSecond == null ? 0 : 10 * type.perSecond.completed;
    double millis = finished * PoolLoad.orZero(type.runTime.meanMillis);
    for (WorkerSnapshot worker : pool.workers) {
      if (type.name.equals(worker.task)) {
        millis += Math.min(10_000, PoolLoad.age(worker));
      }
    }
    return millis;
  }

  private static FindingCandidate describe(
      PoolSnapshot pool, TaskTypeSnapshot victim, TaskTypeSnapshot hog) {
    return new FindingCandidate(RuleName.MIXED_WORKLOAD, pool.name)
        .steadied(3)
        .about("task", victim.name)
        .about("longTask", hog.name)
        .measuredBy("queueWaitP95Millis", victim.queueWait.p95Millis)
        .with("submittedAt", hog.submittedAt)
        .says(
            victim.name
                + " runs for "
                + Figures.duration(PoolLoad.orZero(victim.runTime.p50Millis))
                + " but waits "
                + Figures.duration(PoolLoad.orZero(victim.queueWait.p95Millis))
                + " (p95) behind "
                + hog.name
                + ", which runs for "
                + Figures.duration(PoolLoad.orZero(hog.runTime.p50Millis))
                + " and takes most of the workers' time.",
            "Give "
                + hog.name
                + Phrases.optional(", submitted at ", hog.submittedAt, ",")
                + " a pool of its own.");
  }
}
