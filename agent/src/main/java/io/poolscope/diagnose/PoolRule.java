package io.poolscope.diagnose;

import io.poolscope.model.PoolSnapshot;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A rule with at most one finding for each pool. */
interface PoolRule extends Rule {
  @Nullable Suspicion check(PoolSnapshot pool, Facts facts);

  @Override
  default void check(Facts facts, List<Suspicion> out) {
    for (PoolSnapshot pool : facts.pools) {
      Suspicion suspicion = check(pool, facts);
      if (suspicion != null) {
        out.add(suspicion);
      }
    }
  }
}
