package io.poolscope.diagnose;

import io.poolscope.model.DroppedFutures;
import io.poolscope.model.Figures;
import io.poolscope.model.RuleName;
import java.util.List;

/** A discard policy dropped a future that will never complete. */
final class DroppedFuture implements Rule {
  @Override
  public void check(RuleInput input, List<FindingCandidate> out) {
    for (DroppedFutures dropped : input.snapshot.droppedFutures) {
      String summary =
          "The "
              + dropped.policy
              + " policy dropped "
              + Figures.counted(dropped.count, "future")
              + " of "
              + dropped.task
              + Phrases.optional(", submitted at ", dropped.submittedAt, "")
              + ". A dropped future never completes, so a get or join on it waits for ever.";
      out.add(
          new FindingCandidate(RuleName.DROPPED_FUTURE, dropped.pool)
              .key(dropped.task)
              .key(dropped.policy)
              .about("task", dropped.task)
              .with("policy", dropped.policy)
              .with("submittedAt", dropped.submittedAt)
              .with("count", dropped.count)
              .says(
                  summary,
                  "Use the abort or caller-runs policy, or a handler that cancels the future that"
                      + " it drops. Give every get a timeout."));
    }
  }
}
