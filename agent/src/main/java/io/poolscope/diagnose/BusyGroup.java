package io.poolscope.diagnose;

import io.poolscope.model.Cause;
import io.poolscope.model.Figures;
import io.poolscope.model.Occupation;
import io.poolscope.model.RuleName;
import io.poolscope.model.ThreadGroupSnapshot;
import io.poolscope.model.ThreadPlace;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * All threads of a group are at work. With no queue to see, only slow waits at one line prove that
 * to be trouble.
 */
final class BusyGroup implements Rule {
  /** Fewer threads are all at work by chance too often. */
  private static final int SEVERAL = 4;

  /** Some frameworks keep a few threads of the same name for other work. */
  private static final double NEARLY_ALL = 0.75;

  private static final double FULL_CORE = 0.9;

  /**
   * When being fully busy is first doubted, and then unclear. Where that may be chance, both take
   * twice as long.
   */
  private static final long NOTICED_MILLIS = 3500;

  private static final long UNCLEAR_MILLIS = 7500;

  @Override
  public void check(RuleInput input, List<FindingCandidate> out) {
    for (ThreadGroupSnapshot group : input.samples.census.judged()) {
      ThreadPlace place =
          group.places.stream()
              .filter(each -> each.occupation != Occupation.IDLE)
              .findFirst()
              .orElse(null);
      if (place != null
          && !group.name.startsWith(ThreadGroupSnapshot.OTHER)
          && !group.awaitsItsTurn(place)) {
        FindingCandidate candidate =
            hangs(group, place) && !input.isJvmHeldUp()
                ? describe(group, place, input)
                : doubt(group, place, input);
        if (candidate != null) {
          out.add(candidate);
        }
      }
    }
  }

  private static boolean hangs(ThreadGroupSnapshot group, ThreadPlace place) {
    Cause cause = place.activity.cause;
    boolean inTask =
        place.occupation == Occupation.WORKING
            || (!group.virtual
                && (cause == Cause.SLEEP
                    || cause == Cause.RATE_LIMIT
                    || place.activity.awaitsResult()));
    return inTask
        && cause != Cause.CPU
        && place.threads >= Math.max(SEVERAL, NEARLY_ALL * group.size)
        && 2 * place.slowThreads >= place.threads;
  }

  private static FindingCandidate describe(
      ThreadGroupSnapshot group, ThreadPlace place, RuleInput input) {
    Chain chain = input.chain(group.name, place);
    return new FindingCandidate(RuleName.SATURATED, group.name)
        .steadied(1)
        .with("threads", group.size)
        .measuredBy("working", group.working)
        .at(chain)
        .says(
            Phrases.someDoing(place.threads, group, place.activity)
                + ", most of them for "
                + Figures.duration(ThreadPlace.SLOW_MILLIS)
                + " or more at a time."
                + ChainText.of(chain)
                + (group.virtual ? "" : " Other work for these threads has to wait."),
            input.onHang(chain));
  }

  private static @Nullable FindingCandidate doubt(
      ThreadGroupSnapshot group, ThreadPlace place, RuleInput input) {
    boolean telling =
        group.size >= SEVERAL || PoolLoad.orZero(group.cpuCores) >= FULL_CORE * group.size;
    long busy = group.fullyBusyMillis;
    int patience = telling ? 1 : 2;
    if ((place.occupation == Occupation.DOUBTFUL && group.size < SEVERAL)
        || busy < patience * NOTICED_MILLIS) {
      return null;
    }
    FindingCandidate candidate = new FindingCandidate(RuleName.SATURATED, group.name);
    String who =
        (group.size == 1 ? "Its one thread has" : "All of its " + group.size + " threads have")
            + " been at work for "
            + Figures.duration(busy);
    if (busy < patience * UNCLEAR_MILLIS) {
      return candidate.tooEarly(who + ", which may be a burst.");
    }
    return candidate.unclear(
        who
            + ", mostly "
            + Phrases.doingAndWhy(place.activity)
            + "."
            + ChainText.of(input.chain(group.name, place))
            + " Whether work waits for them cannot be seen: look at the queue or broker that feeds them, and at the stacks in the stats command.");
  }
}
