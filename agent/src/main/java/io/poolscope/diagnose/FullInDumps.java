package io.poolscope.diagnose;

import io.poolscope.model.Cause;
import io.poolscope.model.DumpedRow;
import io.poolscope.model.RuleName;
import io.poolscope.model.Severity;
import io.poolscope.model.ThreadPlace;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Every worker is busy, dump after dump. With no queue to see, only what they wait for proves that
 * to be trouble.
 */
final class FullInDumps implements DumpRule {
  /**
   * So many sightings of a thread with none to spare are no chance. A small pool is often full for
   * a moment.
   */
  private static final int SIGHTINGS = 12;

  /** Enough if they wait at a limit, or have stood still. */
  private static final int SIGHTINGS_IF_HELD = 6;

  /** Enough in a single dump: at a limit, or in any call. */
  private static final int MANY_AT_A_LIMIT = 8;

  private static final int MANY = 32;
  private static final int SEVERAL = 4;

  @Override
  public @Nullable FindingCandidate check(DumpedRow row, RuleInput input) {
    int full = row.dumpsWith(count -> isFull(row, count));
    int lately = row.lately(count -> isFull(row, count));
    int most =
        row.counts.stream()
            .filter(count -> isFull(row, count))
            .mapToInt(count -> count.atWork)
            .max()
            .orElse(0);
    boolean comeAndGo = row.sort != DumpedRow.Sort.POOL && row.last().added > row.last().size / 20;
    if (most == 0 || comeAndGo || (2 * full <= row.counts.size() && most < MANY_AT_A_LIMIT)) {
      return null;
    }
    Bottleneck bottleneck = DumpRule.bottleneck(row, input);
    Chain chain = Objects.requireNonNull(bottleneck.chain());
    if (most == 1 && !isHeldInEveryDump(row, chain)) {
      return null;
    }
    int threads = row.last().atWork;
    if (lately >= 2 && isStarved(row, chain, input)) {
      return starved(row, chain);
    }
    FindingCandidate candidate =
        bottleneck
            .explain(new FindingCandidate(RuleName.SATURATED, row.group.name))
            .with("threads", row.last().size)
            .with("working", threads)
            .says(
                (row.sort == DumpedRow.Sort.POOL
                        ? "The pool is full "
                        : "Nearly every thread is at work ")
                    + DumpRule.in(full, row)
                    + "."
                    + bottleneck.sentence()
                    + DumpRule.movement(row),
                2 * row.last().still > threads ? bottleneck.adviceOnHang() : bottleneck.advice());
    Cause cause = chain.start().cause;
    // Workers that stay with one child each may be there to wait for helper processes.
    boolean isHeldUp =
        cause.isLimit()
            || (cause == Cause.CHILD_PROCESS && row.counts.size() > 1 && row.last().unmoved == 0)
            || (cause != Cause.UNKNOWN
                && cause != Cause.CPU
                && !chain.start().looksLikeRest()
                && 2 * row.last().waiting >= threads);
    int enough = cause.isLimit() || 2 * row.last().still > threads ? SIGHTINGS_IF_HELD : SIGHTINGS;
    boolean isNoChance =
        lately > 0
            && threads > 1
            && ((lately > 1 && lately * threads >= enough)
                || threads >= (cause.isLimit() ? MANY_AT_A_LIMIT : MANY));
    return isHeldUp && isNoChance
        ? candidate
        : candidate.inDoubt("Whether work waits for them is not in a dump.");
  }

  /** One thread alone may be a loop for life that rests, or a timer that was caught at work. */
  private static boolean isHeldInEveryDump(DumpedRow row, Chain chain) {
    boolean isAtChild = chain.start().cause == Cause.CHILD_PROCESS;
    return row.lately(count -> (isAtChild ? count.atWork : count.waiting) > 0)
        >= Math.max(2, row.counts.size());
  }

  private static boolean isFull(DumpedRow row, DumpedRow.Count count) {
    if (row.sort == DumpedRow.Sort.POOL) {
      return count.spare == 0 && count.atWork > 0 && 2 * count.atWork >= count.size;
    }
    // Some frameworks keep a few threads of the same name for other work.
    return row.sort == DumpedRow.Sort.GROUP
        && !row.group.virtual
        && count.atWork >= Math.max(SEVERAL, 0.75 * count.size);
  }

  /** All wait for tasks, and no other thread is running one. */
  private static boolean isStarved(DumpedRow row, Chain chain, RuleInput input) {
    return row.sort == DumpedRow.Sort.POOL
        && row.last().still == row.last().size
        && !chain.leadsOn()
        && row.group.places.stream().allMatch(place -> calls(place, ".FutureTask.get("))
        && input.samples.census.groups.stream()
            .flatMap(group -> group.places.stream())
            .noneMatch(
                place -> calls(place, ".FutureTask.run(") && !calls(place, ".FutureTask.get("));
  }

  private static boolean calls(ThreadPlace place, String method) {
    return place.activity.stack.stream().anyMatch(frame -> frame.contains(method));
  }

  private static FindingCandidate starved(DumpedRow row, Chain chain) {
    return new FindingCandidate(RuleName.STARVATION_DEADLOCK, row.group.name)
        .severity(Severity.CRITICAL)
        .with("certainty", "probable")
        .with("workers", row.last().size)
        .at(chain)
        .says(
            "Probable deadlock: every worker stands still, "
                + Phrases.doingAndWhy(chain.start())
                + ", and no thread is running such a task. It is probably queued behind them.",
            StarvationDeadlock.ADVICE);
  }
}
