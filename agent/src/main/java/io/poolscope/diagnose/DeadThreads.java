package io.poolscope.diagnose;

import io.poolscope.model.FailureGroup;
import io.poolscope.model.Figures;
import io.poolscope.model.RuleName;
import io.poolscope.model.Severity;
import io.poolscope.model.ThreadGroupSnapshot;
import java.util.List;

/** An exception ended a thread outside the pools. */
final class DeadThreads implements Rule {
  private static final int MANY = 10;
  private static final long LASTING_MILLIS = 5000;

  @Override
  public void check(RuleInput input, List<FindingCandidate> out) {
    for (FailureGroup group : input.snapshot.failures) {
      if (group.endedThreads >= MANY
          && group.lastMillis - group.firstMillis >= LASTING_MILLIS
          && input.snapshot.timeMillis - group.lastMillis < LASTING_MILLIS) {
        out.add(
            FailingTasks.describe(
                SwallowedException.about(RuleName.FAILING_TASKS, group),
                "Threads keep dying, " + Figures.number(group.endedThreads) + " so far",
                group));
      } else if (group.endedThreads > group.lostAssertions) {
        out.add(describe(group, input));
      }
    }
  }

  private static FindingCandidate describe(FailureGroup group, RuleInput input) {
    boolean wasTimer = group.stackWithoutMessages.contains("\tat java.util.TimerThread.");
    boolean wasLast =
        input.samples.census.groups.stream()
            .anyMatch(
                row ->
                    row.standing == ThreadGroupSnapshot.Standing.ENDED
                        && row.name.equals(group.pool));
    String consequence =
        wasTimer
            ? " None of that timer's tasks runs again, and it takes no new one."
            : wasLast ? " No thread has taken its place." : "";
    return SwallowedException.about(RuleName.THREAD_DIED, group)
        .severity(wasTimer || wasLast ? Severity.WARNING : Severity.INFO)
        .says(
            Figures.counted(group.endedThreads, "thread")
                + " died of "
                + group.exception
                + Phrases.optional(" at ", group.thrownAt, "")
                + "."
                + consequence,
            "Catch and log inside the "
                + (wasTimer ? "TimerTask" : "thread's loop")
                + ". The failures command prints the message and the stack.");
  }
}
