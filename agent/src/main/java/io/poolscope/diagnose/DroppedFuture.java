package io.poolscope.diagnose;

import io.poolscope.model.DroppedFutures;
import io.poolscope.model.Figures;
import io.poolscope.model.PoolSnapshot;
import io.poolscope.model.RuleName;
import io.poolscope.model.Severity;
import java.util.List;

/** A discard policy dropped a future that will never complete, and nobody has cancelled it. */
final class DroppedFuture implements Rule {
  @Override
  public void check(RuleInput input, List<FindingCandidate> out) {
    for (DroppedFutures dropped : input.snapshot.droppedFutures) {
      if (dropped.fate == DroppedFutures.Fate.CANCELLED) {
        continue;
      }
      PoolSnapshot pool = input.snapshot.pool(dropped.pool);
      FindingCandidate candidate =
          new FindingCandidate(RuleName.DROPPED_FUTURE, dropped.pool)
              .key(dropped.task)
              .key(dropped.policy);
      // The stacks that have shown the work to be the application's are forgotten in time.
      boolean byDesign =
          dropped.fate != DroppedFutures.Fate.AWAITED
              && pool != null
              && input.open(candidate) != Severity.WARNING
              && LibraryTasks.areItsOwn(pool, dropped.task, input.samples);
      String summary =
          "The "
              + dropped.policy
              + " policy dropped "
              + Figures.counted(dropped.count, "future")
              + " of "
              + dropped.task
              + Phrases.optional(", submitted at ", dropped.submittedAt, "")
              + ". A dropped future never completes, so a get or join on it waits for ever.";
      candidate
          .severity(byDesign ? Severity.INFO : Severity.WARNING)
          .about("task", dropped.task)
          .fromTests(dropped.tests)
          .with("policy", dropped.policy)
          .with("submittedAt", dropped.submittedAt)
          .measuredBy("count", dropped.count)
          .says(
              summary,
              "Use the abort or caller-runs policy, or a handler that cancels the future that"
                  + " it drops. Give every get a timeout.");
      out.add(
          dropped.fate == DroppedFutures.Fate.UNDECIDED
              ? candidate.tooEarly(
                  "A future of " + dropped.task + " was dropped, and may yet be cancelled.")
              : candidate);
    }
  }
}
