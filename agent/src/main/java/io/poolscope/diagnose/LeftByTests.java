package io.poolscope.diagnose;

import io.poolscope.model.Figures;
import io.poolscope.model.PoolSnapshot;
import io.poolscope.model.RuleName;
import io.poolscope.model.Severity;
import io.poolscope.model.TestTraces;
import io.poolscope.model.WorkerSnapshot;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * Notes at exit on the tasks and pools that tests have left running. It follows the other rules.
 */
final class LeftByTests implements Rule {
  @Override
  public void check(RuleInput input, List<FindingCandidate> out) {
    if (!input.snapshot.tests.areOver) {
      return;
    }
    for (PoolSnapshot pool : input.snapshot.pools) {
      if (!isTold(RuleName.STUCK_TASK, pool, out)) {
        noteTasks(pool, input.snapshot.tests, out);
      }
      // Daemon threads are meant to be left.
      if (pool.keepsJvmAlive
          && input.snapshot.tests.makers.containsKey(pool.name)
          && !isTold(RuleName.POOL_LEAK, pool, out)) {
        out.add(neverShutDown(pool));
      }
    }
  }

  private static boolean isTold(RuleName rule, PoolSnapshot pool, List<FindingCandidate> found) {
    return found.stream()
        .anyMatch(
            each ->
                each.rule == rule
                    && each.pool.equals(pool.name)
                    && !each.tooEarly
                    && !each.unclear);
  }

  private static void noteTasks(PoolSnapshot pool, TestTraces tests, List<FindingCandidate> out) {
    Map<String, Integer> running = new TreeMap<>();
    for (WorkerSnapshot worker : pool.workers) {
      if (worker.busy && worker.task != null && tests.running.containsKey(worker.threadId)) {
        running.merge(worker.task, 1, Integer::sum);
      }
    }
    running.forEach(
        (task, workers) ->
            out.add(
                atExit(RuleName.STUCK_TASK, pool)
                    .key(task)
                    .about("task", task)
                    .says(
                        task
                            + " still ran on "
                            + Figures.counted(workers, "worker")
                            + " when the JVM exited, so whether it fails is unknown.",
                        "Let the test wait for the task, or cancel it.")));
  }

  private static FindingCandidate neverShutDown(PoolSnapshot pool) {
    int pools = pool.instances.running + pool.instances.abandoned;
    return atExit(RuleName.POOL_LEAK, pool)
        .with("createdBy", pool.createdBy)
        .measuredBy("pools", pools)
        .says(
            "The tests never shut down "
                + Figures.counted(pools, "pool")
                + Phrases.optional(" made at ", pool.createdBy, "")
                + ".",
            PoolLeak.ADVICE);
  }

  private static FindingCandidate atExit(RuleName rule, PoolSnapshot pool) {
    return new FindingCandidate(rule, pool.name).key("at-exit").severity(Severity.INFO);
  }
}
