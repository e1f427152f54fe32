package io.poolscope.diagnose;

import io.poolscope.model.PoolSnapshot;
import io.poolscope.model.SampledPool;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A rule with at most one finding for each pool of event loops or carriers. */
interface SampledPoolRule extends Rule {
  @Nullable FindingCandidate check(PoolSnapshot pool, SampledPool sampled, RuleInput input);

  @Override
  default void check(RuleInput input, List<FindingCandidate> out) {
    for (PoolSnapshot pool : input.sampledPools) {
      SampledPool sampled = input.samples.census.pools.get(pool.name);
      FindingCandidate candidate = sampled == null ? null : check(pool, sampled, input);
      if (candidate != null) {
        out.add(candidate);
      }
    }
  }
}
