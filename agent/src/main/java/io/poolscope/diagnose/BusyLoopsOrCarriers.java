package io.poolscope.diagnose;

import static java.util.concurrent.TimeUnit.SECONDS;

import io.poolscope.model.Figures;
import io.poolscope.model.Occupation;
import io.poolscope.model.PoolKind.Trait;
import io.poolscope.model.PoolSnapshot;
import io.poolscope.model.RuleName;
import io.poolscope.model.SampledPool;
import io.poolscope.model.ThreadPlace;
import org.jspecify.annotations.Nullable;

/**
 * Event loops or carriers have more to compute than they get through. With no counts, only a queue
 * that grows proves that.
 */
final class BusyLoopsOrCarriers implements SampledPoolRule {
  private static final int SECONDS = 9;

  @Override
  public @Nullable FindingCandidate check(PoolSnapshot pool, SampledPool sampled, RuleInput input) {
    RecentHistory window = new RecentHistory(pool, SECONDS);
    ThreadPlace place =
        sampled.threads.places.stream()
            .filter(each -> each.occupation != Occupation.IDLE)
            .findFirst()
            .orElse(null);
    boolean queues = window.always(p -> p.queued > 0);
    boolean isHeld =
        input.open(RuleName.BLOCKED_EVENT_LOOP, pool) != null
            || input.open(RuleName.PINNED_CARRIERS, pool) != null;
    if (isHeld) {
      return null;
    }
    FindingCandidate candidate = new FindingCandidate(RuleName.BACKLOG, pool.name);
    String waiting =
        Figures.counted(
                PoolLoad.waiting(pool), pool.kind.has(Trait.CARRIERS) ? "virtual thread" : "task")
            + " queued";
    if (!queues && sampled.threads.fullyBusyMillis < SECONDS * 1000) {
      return new RecentHistory(pool, 3).always(p -> p.queued > 0)
              || sampled.threads.fullyBusyMillis >= 3000
          ? candidate.tooEarly("It is busy, which may be a burst.")
          : null;
    }
    String busy =
        " "
            + PoolLoad.orZero(sampled.threads.working)
            + " of "
            + Figures.counted(sampled.threads.size, "thread")
            + " at work"
            + (place == null ? "" : ", mostly " + Phrases.doingAndWhy(place.activity))
            + ".";
    double early = window.part(0, 3).mean(p -> p.queued);
    double middle = window.part(1, 3).mean(p -> p.queued);
    double late = window.part(2, 3).mean(p -> p.queued);
    if (!queues || middle < early + 3 || late < middle + 3) {
      return candidate.unclear(
          waiting
              + ", and"
              + busy
              + " How long callers wait cannot be seen: look at their response times.");
    }
    Bottleneck bottleneck = input.bottleneck(pool);
    return bottleneck
        .explain(candidate)
        .steadied(2)
        .measuredBy("queued", PoolLoad.waiting(pool))
        .says(waiting + ", and the queue keeps growing." + busy, bottleneck.advice());
  }
}
