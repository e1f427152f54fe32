package io.poolscope.diagnose;

import io.poolscope.model.Cause;
import io.poolscope.model.JvmState;
import io.poolscope.model.RuleName;
import io.poolscope.model.Severity;
import java.util.List;

/**
 * Collection takes a large share of the time. The findings that follow from it raise its severity.
 */
final class GcPressure implements Rule {
  private static final double CRITICAL_SHARE = 0.75;

  @Override
  public void check(RuleInput input, List<FindingCandidate> out) {
    JvmState jvm = input.samples.jvm;
    if (JvmLimit.of(jvm) != JvmLimit.GC) {
      return;
    }
    double share = PoolLoad.orZero(jvm.gcShare);
    FindingCandidate candidate =
        new FindingCandidate(RuleName.GC_PRESSURE, JvmState.NAME)
            .severity(share >= CRITICAL_SHARE ? Severity.CRITICAL : Severity.WARNING)
            .steadied(5)
            .measuredBy("gcShare", Phrases.rounded(share))
            .says(
                JvmLimit.GC.sentence(jvm) + " Every thread stands still meanwhile.",
                JvmLimit.GC.advice);
    candidate.cause = Cause.GC;
    out.add(candidate);
  }
}
