package io.poolscope.diagnose;

import io.poolscope.model.FailureGroup;
import io.poolscope.model.Figures;
import io.poolscope.model.RuleName;
import io.poolscope.model.Severity;
import java.util.List;

/** A task failed and nobody read the failure. */
final class SwallowedException implements Rule {
  @Override
  public void check(RuleInput input, List<FindingCandidate> out) {
    for (FailureGroup group : input.snapshot.failures) {
      if (group.endedSchedules == 0 && group.swallowed + group.unread > 0) {
        out.add(suspect(group));
      }
    }
  }

  private static FindingCandidate suspect(FailureGroup group) {
    boolean swallowed = group.swallowed > 0;
    boolean isAssertion = group.lostAssertions > 0;
    String summary =
        Phrases.task(group.task)
            + " threw "
            + group.exception
            + Phrases.optional(" at ", group.thrownAt, "")
            + (isAssertion
                ? ", and no test saw it: "
                    + Figures.counted(group.swallowed, "failed assertion")
                    + " lost."
                : swallowed
                    ? ", and nobody read " + Figures.counted(group.swallowed, "failure") + "."
                    : "; nobody has read " + Figures.counted(group.unread, "failure") + " so far.");
    String advice =
        isAssertion
            ? "An assertion fails a test only on the test's own thread. Submit the task, and call get on its future."
            : "Read the future"
                + Phrases.optional(" made at ", group.submittedAt, "")
                + " with get, join or exceptionally, or catch and log inside the task."
                + (swallowed ? "" : " This is withdrawn if the application reads it later.");
    return about(RuleName.SWALLOWED_EXCEPTION, group)
        .severity(swallowed ? Severity.WARNING : Severity.INFO)
        .with("swallowed", group.swallowed)
        .with("unread", group.unread)
        .says(summary, advice);
  }

  static FindingCandidate about(RuleName rule, FailureGroup group) {
    return new FindingCandidate(rule, group.pool)
        .key(group.task)
        .key(group.exception)
        .key(group.thrownAt)
        .fromTests(group.tests)
        .about("task", group.task)
        .with("exception", group.exception)
        .with("thrownAt", group.thrownAt)
        .with("submittedAt", group.submittedAt)
        .measuredBy("count", group.count);
  }
}
