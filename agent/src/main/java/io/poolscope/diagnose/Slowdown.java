package io.poolscope.diagnose;

import io.poolscope.model.Activity;
import io.poolscope.model.Figures;
import io.poolscope.model.PoolSnapshot;
import io.poolscope.model.RuleName;
import io.poolscope.model.TaskTypeSnapshot;
import io.poolscope.model.WorkerSample;
import io.poolscope.model.WorkerSnapshot;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A pool's work takes many times longer than it did, though nothing queues yet. */
final class Slowdown implements PoolRule {
  private final TypeStates<RunLengths> lengths = new TypeStates<>(RunLengths::new);

  @Override
  public @Nullable FindingCandidate check(PoolSnapshot pool, RuleInput input) {
    Map<String, long[]> running = new HashMap<>();
    Set<String> loops = new HashSet<>();
    for (WorkerSnapshot worker : pool.workers) {
      if (worker.busy && worker.task != null) {
        long[] countAndAges = running.computeIfAbsent(worker.task, task -> new long[2]);
        WorkerSample sample = input.sample(pool, worker);
        if (sample != null && sample.activity.has(Activity.Mark.OWN_LOOP)) {
          loops.add(worker.task);
        }
        countAndAges[0]++;
        countAndAges[1] += PoolLoad.age(worker);
      }
    }
    FindingCandidate candidate = null;
    for (TaskTypeSnapshot type : pool.taskTypes) {
      long[] now = running.getOrDefault(type.name, new long[2]);
      RunLengths runs = lengths.of(pool, type, input.snapshot.observedMillis);
      runs.tick(
          1000 * type.runTimeTotals.sumSeconds + now[1],
          (double) (type.tasks.completed + now[0]),
          !input.isJvmHeldUp());
      if (candidate == null
          && !loops.contains(type.name)
          && runs.isSlow()
          && !input.isJvmHeldUp()) {
        candidate = describe(pool, type, runs, input);
      }
    }
    return candidate;
  }

  private static FindingCandidate describe(
      PoolSnapshot pool, TaskTypeSnapshot type, RunLengths runs, RuleInput input) {
    Bottleneck bottleneck = input.bottleneck(pool);
    LongRuns longRuns =
        new LongRuns(pool, input, type.name, Math.round(Math.min(2000, runs.nowMillis() / 2)));
    FindingCandidate candidate =
        bottleneck
            .explain(new FindingCandidate(RuleName.SLOWDOWN, pool.name))
            .steadied(4)
            .about("task", type.name)
            .measuredBy("meanRunMillis", Math.round(runs.nowMillis()))
            .with("usualRunMillis", Phrases.rounded(runs.beforeMillis()));
    WorkerSample sample = longRuns.commonest;
    Chain chain = sample == null ? null : input.chain(pool.name, sample, longRuns.workers);
    if (chain != null) {
      candidate.at(chain);
    }
    return candidate.says(
        type.name
            + " takes "
            + Figures.duration(runs.nowMillis())
            + " on average, where it took "
            + Figures.duration(runs.beforeMillis())
            + "."
            + (sample == null || chain == null
                ? bottleneck.sentence()
                : " " + longRuns.sentence(sample, chain)),
        "More threads do not shorten a run. "
            + (chain == null ? bottleneck.adviceOnHang() : input.onHang(chain)));
  }
}
