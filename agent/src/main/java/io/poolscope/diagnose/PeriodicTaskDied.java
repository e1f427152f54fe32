package io.poolscope.diagnose;

import io.poolscope.model.FailureGroup;
import io.poolscope.model.Figures;
import io.poolscope.model.RuleName;
import io.poolscope.model.Severity;
import java.util.List;

/** An exception ended a schedule for good. */
final class PeriodicTaskDied implements Rule {
  @Override
  public void check(RuleInput input, List<FindingCandidate> out) {
    for (FailureGroup group : input.snapshot.failures) {
      if (group.endedSchedules > 0) {
        out.add(suspect(group));
      }
    }
  }

  private static FindingCandidate suspect(FailureGroup group) {
    boolean read = group.swallowed + group.unread == 0;
    String summary =
        Phrases.task(group.task)
            + " threw "
            + group.exception
            + Phrases.optional(" at ", group.thrownAt, "")
            + ", which ended "
            + (group.endedSchedules == 1
                ? "its schedule"
                : Figures.counted(group.endedSchedules, "schedule"))
            + " for good."
            + (read ? " The application read the failure." : "");
    String advice =
        "A scheduler never repeats a task that has thrown. Catch and log inside the task"
            + Phrases.optional(" scheduled at ", group.submittedAt, "")
            + ". Until it is scheduled again or the application restarts, its work is not done.";
    return SwallowedException.about(RuleName.PERIODIC_TASK_DIED, group)
        .severity(read ? Severity.INFO : Severity.CRITICAL)
        .with("endedSchedules", group.endedSchedules)
        .says(summary, advice);
  }
}
