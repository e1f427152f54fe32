package io.poolscope.diagnose;

import io.poolscope.model.FailureGroup;
import io.poolscope.model.RuleName;
import io.poolscope.model.Severity;
import java.util.List;

/** An exception ended a schedule for good. */
final class PeriodicTaskDied implements Rule {
  @Override
  public void check(Facts facts, List<Suspicion> out) {
    for (FailureGroup group : facts.snapshot.failures) {
      if (group.endedSchedules > 0) {
        out.add(suspect(group));
      }
    }
  }

  private static Suspicion suspect(FailureGroup group) {
    boolean read = group.swallowed + group.unread == 0;
    String summary =
        Words.task(group.task)
            + " threw "
            + group.exception
            + Words.optional(" at ", group.thrownAt, "")
            + ", which ended "
            + (group.endedSchedules == 1
                ? "its schedule"
                : Words.count(group.endedSchedules, "schedule"))
            + " for good."
            + (read ? " The application read the failure." : "");
    String advice =
        "A scheduler never repeats a task that has thrown. Catch and log inside the task"
            + Words.optional(" scheduled at ", group.submittedAt, "")
            + ". Until it is scheduled again or the application restarts, its work is not done.";
    return SwallowedException.about(RuleName.PERIODIC_TASK_DIED, group)
        .severity(read ? Severity.INFO : Severity.CRITICAL)
        .with("endedSchedules", group.endedSchedules)
        .says(summary, advice);
  }
}
