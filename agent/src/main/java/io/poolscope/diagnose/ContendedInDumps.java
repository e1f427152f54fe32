package io.poolscope.diagnose;

import io.poolscope.model.DumpedRow;
import io.poolscope.model.RuleName;
import io.poolscope.model.ThreadGroupSnapshot;
import io.poolscope.model.ThreadPlace;
import org.jspecify.annotations.Nullable;

/** Many threads stand in line for a lock or a connection, though their pool or group has more. */
final class ContendedInDumps implements DumpRule {
  private static final int SEVERAL = 8;
  private static final int MANY = 32;

  @Override
  public @Nullable FindingCandidate check(DumpedRow row, RuleInput input) {
    DumpedRow.Count last = row.last();
    ThreadPlace place =
        row.group.places.stream()
            .filter(each -> each.activity.cause.isSharedResource())
            .findFirst()
            .orElse(null);
    if (last.contending < SEVERAL
        || place == null
        || row.group.standing != ThreadGroupSnapshot.Standing.LIVE) {
      return null;
    }
    int lately = row.lately(count -> count.contending >= SEVERAL);
    Chain chain = input.chain(row.group.name, place);
    FindingCandidate candidate =
        new FindingCandidate(RuleName.BACKLOG, row.group.name)
            .with("threads", last.size)
            .with("queued", last.contending)
            .at(chain)
            .says(
                Phrases.someDoing(last.contending, row.group, place.activity)
                    + "."
                    + ChainText.of(chain)
                    + DumpRule.movement(row),
                RootAdvice.onLimit(chain, input.samples.framework));
    // A semaphore is the usual way to let a batch of virtual threads through in turn.
    boolean mayBeABatch =
        row.counts.size() == 1
            ? row.group.virtual
            : last.added == 0 && last.size < row.counts.get(row.counts.size() - 2).size;
    return !mayBeABatch && (lately > 1 || last.contending >= MANY)
        ? candidate
        : candidate.inDoubt("That may be a burst, or a batch that takes its turns.");
  }
}
