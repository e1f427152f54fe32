package io.poolscope.diagnose;

import io.poolscope.model.Cause;
import io.poolscope.model.DumpedRow;
import io.poolscope.model.Figures;
import io.poolscope.model.Pin;
import io.poolscope.model.RuleName;
import io.poolscope.model.Severity;
import io.poolscope.model.TimeShare;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Threads wait that never should: event loops in a task, and carriers under a pinned virtual
 * thread.
 */
final class HeldInDumps implements DumpRule {
  @Override
  public @Nullable FindingCandidate check(DumpedRow row, RuleInput input) {
    boolean areCarriers = row.sort == DumpedRow.Sort.CARRIERS;
    int dumps =
        row.dumpsWith(
            count -> count.waiting > 0 && (!areCarriers || 2 * count.waiting >= count.size));
    TimeShare place =
        row.group.time.stream().filter(part -> part.cause != Cause.CPU).findFirst().orElse(null);
    if ((!areCarriers && row.sort != DumpedRow.Sort.EVENT_LOOPS) || dumps == 0 || place == null) {
      return null;
    }
    Chain chain = input.chains().from(row.group.name, place.parts.get(0));
    List<String> stack = input.samples.stackAt(chain.start());
    DumpedRow.Count worst =
        Collections.max(row.counts, Comparator.comparingInt(count -> count.waiting));
    String doing =
        " "
            + DumpRule.in(dumps, row)
            + ", "
            + Phrases.doingAndWhy(chain.start())
            + "."
            + ChainText.of(chain);
    FindingCandidate candidate =
        new FindingCandidate(
                areCarriers ? RuleName.PINNED_CARRIERS : RuleName.BLOCKED_EVENT_LOOP,
                row.group.name)
            .at(chain);
    if (areCarriers) {
      boolean inInitializer = stack.stream().anyMatch(frame -> frame.contains(".<clinit>("));
      int carriers = Math.max(worst.size, worst.waiting);
      candidate
          .with("carriers", carriers)
          .with("pinned", worst.waiting)
          .severity(worst.waiting == carriers ? Severity.CRITICAL : Severity.WARNING)
          .says(
              "Virtual threads pin up to "
                  + worst.waiting
                  + " of "
                  + Figures.counted(carriers, "carrier")
                  + doing,
              PinnedCarriers.advice(
                  new Pin(
                      inInitializer ? Pin.Reason.CLASS_INITIALIZER : Pin.Reason.MONITOR, null)));
    } else {
      candidate
          .with("threads", worst.size)
          .with("blocked", worst.waiting)
          .says(
              (worst.waiting == 1
                      ? "An event loop is"
                      : "Up to " + worst.waiting + " event loops are")
                  + " blocked"
                  + doing
                  + " Every connection of a blocked loop stalls.",
              BlockedEventLoop.advice(stack));
    }
    boolean isNoChance =
        (dumps > 1 && 2 * dumps > row.counts.size())
            || (worst.waiting > 1 && worst.waiting >= worst.size / 2 && row.last().waiting > 0);
    return isNoChance ? candidate : candidate.inDoubt("That may be rare and short.");
  }
}
