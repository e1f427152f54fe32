package io.poolscope.diagnose;

import io.poolscope.model.PoolSnapshot;
import io.poolscope.model.RuleName;
import io.poolscope.model.RuleSettings;
import io.poolscope.model.Samples;
import io.poolscope.model.Severity;
import io.poolscope.model.Snapshot;
import io.poolscope.model.WorkerSample;
import io.poolscope.model.WorkerSnapshot;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** All that a rule may look at. */
final class Facts {
  final Snapshot snapshot;
  final Samples samples;
  final RuleSettings settings;

  /** Without the row that sums unrelated pools. */
  final List<PoolSnapshot> pools = new ArrayList<>();

  private final Casebook casebook;

  Facts(Snapshot snapshot, RuleSettings settings, Casebook casebook) {
    this.snapshot = snapshot;
    this.samples = snapshot.samples;
    this.settings = settings;
    this.casebook = casebook;
    for (PoolSnapshot pool : snapshot.pools) {
      if (!pool.name.equals(PoolSnapshot.OTHER)) {
        pools.add(pool);
      }
    }
  }

  /** The severity of the rule's open finding, so that it can stay open on weaker evidence. */
  @Nullable Severity open(RuleName rule, PoolSnapshot pool) {
    return casebook.openSeverity(Suspicion.id(rule, pool.name));
  }

  /** The last stack of the task that the worker runs now. */
  @Nullable WorkerSample sample(PoolSnapshot pool, WorkerSnapshot worker) {
    WorkerSample sample = samples.profile(pool.name).workers.get(worker.threadId);
    return sample != null && worker.busy && sample.run == worker.run ? sample : null;
  }

  Bottleneck bottleneck(PoolSnapshot pool) {
    return new Bottleneck(pool, samples);
  }
}
