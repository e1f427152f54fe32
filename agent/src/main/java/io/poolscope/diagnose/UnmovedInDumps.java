package io.poolscope.diagnose;

import io.poolscope.model.DumpedRow;
import io.poolscope.model.Figures;
import io.poolscope.model.RuleName;
import io.poolscope.model.ThreadPlace;
import org.jspecify.annotations.Nullable;

/** A thread at work was not seen to move, but the dumps do not prove that it is stuck. */
final class UnmovedInDumps implements DumpRule {
  @Override
  public @Nullable FindingCandidate check(DumpedRow row, RuleInput input) {
    if (row.unmoved.isEmpty()) {
      return null;
    }
    ThreadPlace place = row.unmoved.get(0);
    Chain chain = input.chain(row.group.name, place);
    String who =
        place.thread + (place.threads > 1 ? " and " + (place.threads - 1) + " more are " : " is ");
    String doubt =
        row.counts.size() == 1
            ? "One dump does not tell for how long."
            : place.stillMillis > 0
                ? "It has stood still for "
                    + Figures.duration(place.stillMillis)
                    + ", which may be normal: take dumps over a longer time."
                : "It was there in the dump before too, and may have done other work in between.";
    return new FindingCandidate(RuleName.STUCK_TASK, row.group.name)
        .key(place.activity.frame)
        .with("thread", place.thread)
        .with("threads", place.threads)
        .with("stillMillis", place.stillMillis > 0 ? place.stillMillis : null)
        .at(chain)
        .says(
            who + Phrases.doingAndWhy(place.activity) + "." + ChainText.of(chain),
            input.onHang(chain))
        .inDoubt(doubt);
  }
}
