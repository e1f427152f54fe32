package io.poolscope.diagnose;

import io.poolscope.model.Figures;
import io.poolscope.model.LateRun;
import io.poolscope.model.PoolSnapshot;
import io.poolscope.model.RuleName;
import io.poolscope.model.TaskTypeSnapshot;
import org.jspecify.annotations.Nullable;

/** A periodic task runs ever later, or outlasts its period. */
final class LateSchedule implements PoolRule {
  private static final long GRACE_MILLIS = 3000;

  /** The late runs of one type, as the ticks have seen them. */
  private static final class Lateness {
    @Nullable LateRun latest;
    long seenAt;

    /** The runs in a row that began later than the one before. */
    int rises;
  }

  private final TypeStates<Lateness> states = new TypeStates<>(Lateness::new);

  @Override
  public @Nullable FindingCandidate check(PoolSnapshot pool, RuleInput input) {
    FindingCandidate found = null;
    for (TaskTypeSnapshot type : pool.taskTypes) {
      FindingCandidate candidate =
          type.lateRun == null ? null : check(pool, type, type.lateRun, input);
      found = found == null || (found.tooEarly && candidate != null) ? candidate : found;
    }
    return found;
  }

  private @Nullable FindingCandidate check(
      PoolSnapshot pool, TaskTypeSnapshot type, LateRun run, RuleInput input) {
    long now = input.snapshot.observedMillis;
    Lateness state = states.of(pool, type, now);
    double longest = Math.max(run.periodMillis, PoolLoad.orZero(type.longestRunMillis));
    boolean wasRecent = now - state.seenAt <= 2 * longest + GRACE_MILLIS;
    LateRun before = state.latest;
    if (!run.equals(before)) {
      // Being late by as much each time is falling no further behind.
      boolean isLater =
          before != null
              && wasRecent
              && run.lateMillis - before.lateMillis > 0.02 * run.periodMillis + 10;
      state.rises = isLater && !input.isJvmHeldUp() ? state.rises + 1 : 0;
      state.latest = run;
      state.seenAt = now;
    } else if (!wasRecent) {
      return null;
    }
    double mean = PoolLoad.orZero(type.runTime.meanMillis);
    boolean outlasts = mean > run.periodMillis;
    FindingCandidate candidate =
        new FindingCandidate(RuleName.LATE_SCHEDULE, pool.name).about("task", type.name);
    String late =
        type.name
            + " is due every "
            + Figures.duration(run.periodMillis)
            + ", and last began "
            + Figures.duration(run.lateMillis)
            + " late";
    if (state.rises < (outlasts ? 1 : 4)) {
      boolean mayGoOn =
          run.lateMillis >= run.periodMillis
              && now - state.seenAt < 10_000
              && (before == null || state.rises > 0 || outlasts);
      return mayGoOn ? candidate.tooEarly(late + ", which it may make up for.") : null;
    }
    Bottleneck bottleneck = input.bottleneck(pool);
    return bottleneck
        .explain(candidate)
        .steadied(0)
        .with("periodMillis", Math.round(run.periodMillis))
        .measuredBy("lateMillis", Math.round(run.lateMillis))
        .with("submittedAt", type.submittedAt)
        .says(
            late
                + ", later each time."
                + (outlasts ? " A run takes " + Figures.duration(mean) + "." : "")
                + bottleneck.sentence(),
            outlasts
                ? "More threads will not help: the runs of one schedule never overlap. Shorten the run, lengthen the period, or use a fixed delay. If it gets quick again, the missed runs come all at once."
                : "Other tasks take the scheduler's threads. " + bottleneck.advice());
  }
}
