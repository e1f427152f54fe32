package io.poolscope.diagnose;

import java.util.List;

/**
 * One diagnosis. It says what holds at this moment; {@link FindingTracker} decides when to tell it.
 */
interface Rule {
  void check(RuleInput input, List<FindingCandidate> out);
}
