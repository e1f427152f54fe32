package io.poolscope.diagnose;

import io.poolscope.model.FailureGroup;
import io.poolscope.model.Figures;
import io.poolscope.model.PoolSnapshot;
import io.poolscope.model.RuleName;
import io.poolscope.model.TaskCounts;
import io.poolscope.model.TaskTypeSnapshot;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Most of a task type's runs fail, read or not, and that goes on. */
final class FailingTasks implements Rule {
  private static final int TICKS = 10;
  private static final int FAILING_TICKS = 5;
  private static final long LASTING_MILLIS = 5000;

  /** The last ticks in which runs of one type ended. */
  private static final class Outcomes {
    /** For each the time, the runs and the failures. */
    final Deque<long[]> ticks = new ArrayDeque<>();

    long completed;
    long failed;

    void see(TaskCounts counts, long now) {
      // The first look, which is at the first failure, takes in all good runs before it.
      long runs = counts.completed - completed;
      if (runs > 0 || counts.failed > failed) {
        ticks.add(new long[] {now, runs, counts.failed - failed});
      }
      if (ticks.size() > TICKS) {
        ticks.remove();
      }
      completed = counts.completed;
      failed = counts.failed;
    }
  }

  private final TypeStates<Outcomes> states = new TypeStates<>(Outcomes::new);

  @Override
  public void check(RuleInput input, List<FindingCandidate> out) {
    for (PoolSnapshot pool : input.pools) {
      for (TaskTypeSnapshot type : pool.taskTypes) {
        if (type.tasks.failed > 0 && !type.name.equals(PoolSnapshot.OTHER)) {
          check(pool, type, input, out);
        }
      }
    }
  }

  private void check(
      PoolSnapshot pool, TaskTypeSnapshot type, RuleInput input, List<FindingCandidate> out) {
    long now = input.snapshot.observedMillis;
    Outcomes outcomes = states.of(pool, type, now);
    outcomes.see(type.tasks, now);
    long runs = 0;
    long failures = 0;
    List<Long> times = new ArrayList<>();
    for (long[] tick : outcomes.ticks) {
      runs += tick[1];
      failures += tick[2];
      if (tick[2] > 0) {
        times.add(tick[0]);
      }
    }
    if (times.size() < 3 || 2 * failures <= runs) {
      return;
    }
    long span = times.get(times.size() - 1) - times.get(0);
    long usualGap = span / (times.size() - 1);
    if (now - times.get(times.size() - 1) > 2 * usualGap + 500) {
      return;
    }
    FindingCandidate candidate =
        new FindingCandidate(RuleName.FAILING_TASKS, pool.name)
            .key(type.name)
            .about("task", type.name);
    double share = Math.min(1, (double) failures / runs);
    String summary =
        Figures.percent(share)
            + " of the runs of "
            + type.name
            + " have failed for the last "
            + Figures.duration(span);
    if (times.size() >= FAILING_TICKS && span >= LASTING_MILLIS) {
      out.add(
          describe(
              candidate.measuredBy("failedShare", Phrases.rounded(share)),
              summary,
              latest(pool, type, input)));
    } else if (usualGap <= LASTING_MILLIS) {
      out.add(candidate.tooEarly(summary + ", which may pass."));
    }
  }

  private static @Nullable FailureGroup latest(
      PoolSnapshot pool, TaskTypeSnapshot type, RuleInput input) {
    return input.snapshot.failures.stream()
        .filter(group -> group.pool.equals(pool.name) && type.name.equals(group.task))
        .max(
            Comparator.comparingLong((FailureGroup group) -> group.lastMillis / 1000)
                .thenComparingLong(group -> group.count))
        .orElse(null);
  }

  /** The summary is a sentence without its end. */
  static FindingCandidate describe(
      FindingCandidate candidate, String summary, @Nullable FailureGroup group) {
    if (group != null) {
      candidate
          .fromTests(group.tests)
          .with("exception", group.exception)
          .with("thrownAt", group.thrownAt)
          .with("submittedAt", group.submittedAt);
    }
    return candidate
        .steadied(0)
        .says(
            summary
                + (group == null
                    ? ""
                    : ", with " + group.exception + Phrases.optional(" at ", group.thrownAt, ""))
                + ".",
            "Their work is not done, and more threads will not help. The failures command prints the message and the stack.");
  }
}
