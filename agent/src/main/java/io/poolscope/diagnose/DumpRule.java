package io.poolscope.diagnose;

import io.poolscope.model.DumpedRow;
import io.poolscope.model.PoolSnapshot;
import org.jspecify.annotations.Nullable;

/**
 * Judges from thread dumps what a live agent would take from queues, counts and a look each second.
 */
interface DumpRule {
  /** What only may be trouble comes back as {@link FindingCandidate#unclear}. */
  @Nullable FindingCandidate check(DumpedRow row, RuleInput input);

  /** Where the row's threads spend their time, over all dumps. */
  static Bottleneck bottleneck(DumpedRow row, RuleInput input) {
    return input.bottleneck(PoolSnapshot.ofThreads(row.group));
  }

  /** Such as "in the dump", "in all 3 dumps" or "in 2 of 3 dumps". */
  static String in(int dumps, DumpedRow row) {
    int all = row.counts.size();
    return all == 1
        ? "in the dump"
        : dumps < all
            ? "in " + dumps + " of " + all + " dumps"
            : all == 2 ? "in both dumps" : "in all " + all + " dumps";
  }

  /** A sentence with a space before it on what stood still and what moved, or nothing. */
  static String movement(DumpedRow row) {
    DumpedRow.Count last = row.last();
    if (row.counts.size() == 1 || last.atWork == 0) {
      return "";
    }
    if (last.unmoved == 0) {
      return " All have moved since the dump before.";
    }
    return " Since the dump before, "
        + (last.still > 0 ? last.still + " stood still" : last.unmoved + " stayed at one line")
        + " and "
        + (last.atWork - last.unmoved)
        + " moved or began.";
  }
}
