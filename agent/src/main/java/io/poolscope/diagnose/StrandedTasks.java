package io.poolscope.diagnose;

import io.poolscope.model.Figures;
import io.poolscope.model.PoolSnapshot;
import io.poolscope.model.RuleName;
import io.poolscope.model.Severity;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Tasks are queued and no worker will take them. */
final class StrandedTasks implements PoolRule {
  @Override
  public @Nullable FindingCandidate check(PoolSnapshot pool, RuleInput input) {
    int waiting = PoolLoad.waiting(pool);
    if (waiting == 0
        || !Objects.equals(pool.threads.size, 0)
        || new RecentHistory(pool, 2).sum(p -> p.completed) > 0) {
      return null;
    }
    return new FindingCandidate(RuleName.STRANDED_TASKS, pool.name)
        .severity(Severity.CRITICAL)
        .steadied(4)
        .measuredBy("queued", waiting)
        .with("createdBy", pool.createdBy)
        .says(
            Figures.counted(waiting, "task") + " queued, and the pool has no thread.",
            "Check that the thread factory returns a thread and that the system can start one."
                + " Tasks put straight into the queue start no worker: call execute, or"
                + " prestartAllCoreThreads.");
  }
}
