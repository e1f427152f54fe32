package io.poolscope.diagnose;

import io.poolscope.model.Figures;
import io.poolscope.model.PoolSnapshot;
import io.poolscope.model.RuleName;
import org.jspecify.annotations.Nullable;

/** Activity stays over its threshold. With none set, a full pool counts only if waits grow. */
final class Saturated implements PoolRule {
  private static final double DEFAULT_THRESHOLD = 0.9;
  private static final double REAL_WAIT_MILLIS = 250;

  @Override
  public @Nullable FindingCandidate check(PoolSnapshot pool, RuleInput input) {
    int ceiling = PoolLoad.orZero(pool.threads.ceiling);
    if (ceiling == 0 || PoolLoad.orZero(pool.threads.active) == 0) {
      return null;
    }
    Double asked = input.settings.thresholds(pool.name).activity;
    double threshold = asked == null ? DEFAULT_THRESHOLD : asked;
    RecentHistory window = new RecentHistory(pool, asked == null ? 15 : 5);
    double activity = window.mean(p -> p.active) / ceiling;
    if (activity < threshold
        || !window.always(p -> p.active > 0)
        || (asked == null && !waitsGrow(window, input.open(RuleName.SATURATED, pool) != null))) {
      return null;
    }
    Bottleneck bottleneck = input.bottleneck(pool);
    FindingCandidate candidate =
        new FindingCandidate(RuleName.SATURATED, pool.name)
            .steadied(2)
            .measuredBy("activity", Phrases.rounded(activity))
            .with("threshold", threshold)
            .says(
                Figures.percent(activity)
                    + " of the pool's "
                    + Figures.counted(ceiling, "thread")
                    + " stay busy, "
                    + (asked == null
                        ? "and tasks wait longer and longer."
                        : "against a threshold of " + Figures.percent(threshold) + ".")
                    + bottleneck.sentence(),
                bottleneck.advice());
    candidate.askedFor = asked != null;
    return candidate;
  }

  private static boolean waitsGrow(RecentHistory window, boolean open) {
    double early = window.part(0, 3).mean(p -> p.meanWaitMillis);
    double middle = window.part(1, 3).mean(p -> p.meanWaitMillis);
    double late = window.part(2, 3).mean(p -> p.meanWaitMillis);
    // Waits also grow while a burst drains, but then the queue does not.
    boolean growing =
        middle > early
            && late > middle
            && late > 1.5 * early
            && window.part(2, 3).mean(p -> p.queued) > window.part(1, 3).mean(p -> p.queued);
    return late >= REAL_WAIT_MILLIS
        && window.always(p -> p.queued > 0)
        && window.keepsArriving()
        && (growing || open);
  }
}
