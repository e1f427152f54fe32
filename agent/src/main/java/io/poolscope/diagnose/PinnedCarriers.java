package io.poolscope.diagnose;

import io.poolscope.model.Cause;
import io.poolscope.model.Figures;
import io.poolscope.model.Pin;
import io.poolscope.model.PoolKind.Trait;
import io.poolscope.model.PoolSnapshot;
import io.poolscope.model.RuleName;
import io.poolscope.model.SampledPool;
import io.poolscope.model.Severity;
import io.poolscope.model.ThreadPlace;
import org.jspecify.annotations.Nullable;

/** Pinned virtual threads hold the carriers while others wait to run. */
final class PinnedCarriers implements SampledPoolRule {
  private static final long LONG_MILLIS = 2000;

  @Override
  public @Nullable FindingCandidate check(
      PoolSnapshot pool, SampledPool carriers, RuleInput input) {
    if (!pool.kind.has(Trait.CARRIERS) || carriers.heldAt.isEmpty()) {
      return null;
    }
    // Those that are blocked wait for the one that is in the call.
    ThreadPlace place =
        carriers.heldAt.stream()
            .filter(each -> each.activity.cause != Cause.LOCK)
            .findFirst()
            .orElse(carriers.heldAt.get(0));
    int pinned = carriers.heldAt.stream().mapToInt(each -> each.threads).sum();
    int all = Math.max(pinned, PoolLoad.orZero(pool.threads.ceiling));
    boolean lasts =
        carriers.heldLooks >= SampledPool.LOOKS / 2
            || (carriers.held > 0
                && input.ownMillis(place.stillMillis, place.activity.cause) >= LONG_MILLIS);
    int secondsWithWaiters = new RecentHistory(pool, 6).count(p -> p.queued > 0);
    FindingCandidate candidate = new FindingCandidate(RuleName.PINNED_CARRIERS, pool.name);
    String held =
        pinned
            + " of "
            + Figures.counted(all, "carrier")
            + (pinned == 1 ? " is" : " are")
            + " pinned";
    if (2 * pinned < all) {
      return null;
    }
    if (lasts && carriers.held >= all && secondsWithWaiters == 0) {
      return candidate.unclear(
          held
              + ", mostly "
              + Phrases.doingAndWhy(place.activity)
              + ". No virtual thread waits now, but the next will.");
    }
    if (!lasts || secondsWithWaiters < 3) {
      return carriers.held > 0 && (pinned == all || secondsWithWaiters > 0)
          ? candidate.tooEarly(held + ", which may be short.")
          : null;
    }
    Pin pin = place.pin;
    String frame = pin == null ? null : pin.frame;
    int waiting = PoolLoad.waiting(pool);
    Chain chain = input.chain(pool.name, place);
    return candidate
        .severity(pinned == all ? Severity.CRITICAL : Severity.WARNING)
        .steadied(0)
        .with("carriers", all)
        .with("pinned", pinned)
        .measuredBy("queued", waiting)
        .with("pinnedAt", frame)
        .at(chain)
        .says(
            held
                + ", and "
                + Figures.counted(waiting, "virtual thread")
                + (waiting == 1 ? " waits" : " wait")
                + " for one. A pinned thread is "
                + Phrases.doingAndWhy(place.activity)
                + (pin == null ? "" : Phrases.optional(inside(pin), frame, ""))
                + "."
                + ChainText.of(chain),
            advice(pin)
                + Phrases.optional(
                    " More carriers, by ",
                    pool.kind.sizeProperty(pool.name, input.samples.framework),
                    " and a restart, only put the limit off."));
  }

  private static String inside(Pin pin) {
    switch (pin.reason) {
      case MONITOR:
        return ", inside the monitor of ";
      case CLASS_INITIALIZER:
        return ", inside the class initializer ";
      default:
        return ", inside the native method ";
    }
  }

  static String advice(@Nullable Pin pin) {
    switch (pin == null ? Pin.Reason.NATIVE_CALL : pin.reason) {
      case MONITOR:
        return "Move the wait out of synchronized, or guard it with a ReentrantLock. From JDK 24, synchronized does not pin.";
      case CLASS_INITIALIZER:
        return "A class initializer pins on every JDK. Move the wait out of it, or initialize the class at start-up.";
      default:
        return "Native code pins on every JDK. Run that call on a pool of platform threads.";
    }
  }
}
