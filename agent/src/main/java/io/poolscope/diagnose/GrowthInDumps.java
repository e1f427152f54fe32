package io.poolscope.diagnose;

import io.poolscope.model.DumpedRow;
import io.poolscope.model.RuleName;
import io.poolscope.model.ThreadPlace;
import org.jspecify.annotations.Nullable;

/** A row has more threads in each dump, or has far too many. */
final class GrowthInDumps implements DumpRule {
  private static final int NOTABLE = 20;

  /** As many idle threads are as a rule a leak, but some servers have one for each connection. */
  private static final int VERY_MANY = 1000;

  @Override
  public @Nullable FindingCandidate check(DumpedRow row, RuleInput input) {
    DumpedRow.Count first = row.counts.get(0);
    DumpedRow.Count last = row.last();
    boolean grows = last.size - first.size >= NOTABLE;
    for (int i = 1; i < row.counts.size(); i++) {
      grows &= row.counts.get(i).size > row.counts.get(i - 1).size;
    }
    String size =
        grows
            ? "It has grown by "
                + (last.size - first.size)
                + " to "
                + Phrases.threads(row.group)
                + "."
            : "It has " + Phrases.threads(row.group) + ".";
    if (row.sort == DumpedRow.Sort.MANY_POOLS && 2 * last.spare > last.size) {
      FindingCandidate candidate =
          new FindingCandidate(RuleName.POOL_LEAK, row.group.name)
              .with("threads", last.size)
              .says(
                  "Fifty or more pools have this name and a number. "
                      + size
                      + " Most of them have no task.",
                  PoolLeak.ADVICE);
      return grows ? candidate : candidate.inDoubt("Whether they are still used is not in a dump.");
    }
    if (!grows && (row.group.virtual || last.size - last.atWork < VERY_MANY)) {
      return null;
    }
    FindingCandidate candidate =
        new FindingCandidate(RuleName.THREAD_GROWTH, row.group.name)
            .with("threads", last.size)
            .with("newThreads", grows ? last.size - first.size : null);
    if (last.atWork - first.atWork < NOTABLE || row.group.places.isEmpty()) {
      return candidate
          .says(
              size + " Most of them are idle.",
              "Look for the timer, client or connection that is made again and again, and never closed.")
          .inDoubt("That is many connections, a pool that fills, or a leak.");
    }
    ThreadPlace place = row.group.places.get(0);
    Chain chain = input.chain(row.group.name, place);
    candidate
        .at(chain)
        .says(
            size
                + " "
                + place.threads
                + " of them are "
                + Phrases.doingAndWhy(place.activity)
                + "."
                + ChainText.of(chain)
                + DumpRule.movement(row),
            input.onHang(chain));
    return 2 * last.unmoved >= Math.max(NOTABLE, last.atWork - last.added)
        ? candidate
        : candidate.inDoubt("That may be only more load.");
  }
}
