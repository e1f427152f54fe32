package io.poolscope.diagnose;

import io.poolscope.model.Cause;
import io.poolscope.model.Figures;
import io.poolscope.model.Occupation;
import io.poolscope.model.RuleName;
import io.poolscope.model.Severity;
import io.poolscope.model.ThreadGroupSnapshot;
import io.poolscope.model.ThreadPlace;
import java.util.List;

/**
 * A thread outside the pools stands still in the middle of its work. One finding covers a place's
 * threads.
 */
final class StuckThread implements Rule {
  private static final long NOTICED_MILLIS = 3000;
  static final long STUCK_MILLIS = 20_000;

  /** One hang that ended must not hide the next for long. */
  private static final long LONGEST_PATIENCE_MILLIS = 120_000;

  private final long stuckMillis;

  StuckThread(long stuckMillis) {
    this.stuckMillis = stuckMillis;
  }

  @Override
  public void check(RuleInput input, List<FindingCandidate> out) {
    for (ThreadGroupSnapshot group : input.samples.census.judged()) {
      for (ThreadPlace place : group.places) {
        // A sleep or a latch in what may be a loop is too common to doubt.
        boolean matters =
            place.occupation == Occupation.WORKING
                || (place.occupation == Occupation.DOUBTFUL
                    && place.activity.cause == Cause.REMOTE_CALL
                    && !place.activity.awaitsResult());
        long still =
            matters && !group.awaitsItsTurn(place)
                ? input.ownMillis(place.stillMillis, place.activity.cause)
                : 0;
        if (still >= Math.max(NOTICED_MILLIS, Math.min(stuckMillis, 2 * group.usualStillMillis))) {
          out.add(judge(group, place, still, input));
        }
      }
    }
  }

  private FindingCandidate judge(
      ThreadGroupSnapshot group, ThreadPlace place, long still, RuleInput input) {
    FindingCandidate candidate =
        new FindingCandidate(RuleName.STUCK_TASK, group.name).key(place.activity.frame);
    String stands =
        place.thread + " has stood still for at least " + Figures.duration(place.stillMillis);
    if (still
        < Math.max(stuckMillis, Math.min(LONGEST_PATIENCE_MILLIS, 5 * group.usualStillMillis))) {
      return candidate.tooEarly(stands + ", which may be normal for it.");
    }
    Chain chain = input.chain(group.name, place);
    stands += ", " + Phrases.doingAndWhy(place.activity) + "." + ChainText.of(chain);
    if (place.occupation == Occupation.DOUBTFUL) {
      return candidate.unclear(
          stands
              + " That is a call with no answer, or a quiet connection. Look at what that line reads.");
    }
    return candidate
        .severity(
            group.size > 1 && place.slowThreads >= group.size
                ? Severity.CRITICAL
                : Severity.WARNING)
        .steadied(0)
        .with("thread", place.thread)
        .measuredBy("stillMillis", place.stillMillis)
        .with("threads", place.threads)
        .at(chain)
        .says(
            stands
                + (place.threads > 1
                    ? " "
                        + place.threads
                        + " of its group's "
                        + group.size
                        + " threads are at that line."
                    : ""),
            input.onHang(chain)
                + (stuckMillis == STUCK_MILLIS
                    ? " If it is meant to wait this long, ignore it by its group's name."
                    : ""));
  }
}
