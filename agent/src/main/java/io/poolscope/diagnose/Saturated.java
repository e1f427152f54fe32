package io.poolscope.diagnose;

import io.poolscope.model.PoolSnapshot;
import io.poolscope.model.RuleName;
import org.jspecify.annotations.Nullable;

/** Activity stays over its threshold. With none set, a full pool counts only if waits grow. */
final class Saturated implements PoolRule {
  private static final double DEFAULT_THRESHOLD = 0.9;
  private static final double REAL_WAIT_MILLIS = 250;

  @Override
  public @Nullable Suspicion check(PoolSnapshot pool, Facts facts) {
    int ceiling = Load.orZero(pool.threads.ceiling);
    if (ceiling == 0 || Load.orZero(pool.threads.active) == 0) {
      return null;
    }
    Double asked = facts.settings.thresholds(pool.name).activity;
    double threshold = asked == null ? DEFAULT_THRESHOLD : asked;
    Window window = new Window(pool, asked == null ? 15 : 5);
    double activity = window.mean(p -> p.active) / ceiling;
    if (activity < threshold
        || !window.always(p -> p.active > 0)
        || (asked == null && !waitsGrow(window, facts.open(RuleName.SATURATED, pool) != null))) {
      return null;
    }
    Bottleneck bottleneck = facts.bottleneck(pool);
    Suspicion suspicion =
        new Suspicion(RuleName.SATURATED, pool.name)
            .steadied(2)
            .with("activity", Words.rounded(activity))
            .with("threshold", threshold)
            .says(
                Words.percent(activity)
                    + " of the pool's "
                    + Words.count(ceiling, "thread")
                    + " stay busy, "
                    + (asked == null
                        ? "and tasks wait longer and longer."
                        : "against a threshold of " + Words.percent(threshold) + ".")
                    + bottleneck.sentence(),
                bottleneck.advice());
    suspicion.askedFor = asked != null;
    return suspicion;
  }

  private static boolean waitsGrow(Window window, boolean open) {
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
