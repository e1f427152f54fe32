package io.poolscope.diagnose;

import io.poolscope.model.PoolSnapshot;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A rule with at most one finding for each pool. */
interface PoolRule extends Rule {
  @Nullable FindingCandidate check(PoolSnapshot pool, RuleInput input);

  @Override
  default void check(RuleInput input, List<FindingCandidate> out) {
    for (PoolSnapshot pool : input.pools) {
      FindingCandidate candidate = check(pool, input);
      if (candidate != null) {
        out.add(candidate);
      }
    }
  }
}
