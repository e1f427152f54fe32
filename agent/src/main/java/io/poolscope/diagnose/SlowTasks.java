package io.poolscope.diagnose;

import io.poolscope.model.Figures;
import io.poolscope.model.PoolSnapshot;
import io.poolscope.model.RuleName;
import io.poolscope.model.TaskTypeSnapshot;
import io.poolscope.model.Thresholds;
import io.poolscope.model.Timing;
import java.util.Comparator;
import org.jspecify.annotations.Nullable;

/** The p95 of queue wait or run time is over a threshold that the configuration sets. */
final class SlowTasks implements PoolRule {
  @Override
  public @Nullable FindingCandidate check(PoolSnapshot pool, RuleInput input) {
    Thresholds limits = input.settings.thresholds(pool.name);
    String run = excess("run time", pool.runTime, limits.runTimeMillis);
    String wait = excess("queue wait", pool.queueWait, limits.queueWaitMillis);
    if (run.isEmpty() && wait.isEmpty()) {
      return null;
    }
    String slowest =
        pool.taskTypes.stream()
            .max(
                Comparator.comparingDouble(
                    (TaskTypeSnapshot type) -> PoolLoad.orZero(type.runTime.p95Millis)))
            .map(type -> type.name)
            .orElse(null);
    Bottleneck bottleneck = input.bottleneck(pool);
    FindingCandidate candidate =
        new FindingCandidate(RuleName.SLOW_TASKS, pool.name)
            .steadied(2)
            .with("runTimeP95Millis", pool.runTime.p95Millis)
            .with("queueWaitP95Millis", pool.queueWait.p95Millis)
            .about("task", slowest)
            .says(
                (run + wait).trim()
                    + Phrases.optional(" The longest to run is ", slowest, ".")
                    + bottleneck.sentence(),
                wait.isEmpty()
                    ? "Make that task faster or give it a timeout. More threads do not shorten a run."
                    : bottleneck.advice());
    candidate.askedFor = true;
    candidate.extent =
        PoolLoad.orZero(pool.runTime.p95Millis) + PoolLoad.orZero(pool.queueWait.p95Millis);
    return candidate;
  }

  private static String excess(String what, Timing timing, @Nullable Long limit) {
    if (limit == null || timing.p95Millis == null || timing.p95Millis <= limit) {
      return "";
    }
    return "The p95 of "
        + what
        + " is "
        + Figures.duration(timing.p95Millis)
        + ", over its threshold of "
        + Figures.duration(limit.doubleValue())
        + ". ";
  }
}
