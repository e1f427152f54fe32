package io.poolscope.diagnose;

import io.poolscope.model.Figures;
import io.poolscope.model.PoolKind.Trait;
import io.poolscope.model.PoolSnapshot;
import io.poolscope.model.RuleName;
import io.poolscope.model.SampledPool;
import io.poolscope.model.Severity;
import io.poolscope.model.ThreadPlace;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An event loop waits in a call that is not its own selector: once for long, or briefly again and
 * again.
 */
final class BlockedEventLoop implements SampledPoolRule {
  private static final long LONG_MILLIS = 1500;

  @Override
  public @Nullable FindingCandidate check(PoolSnapshot pool, SampledPool loops, RuleInput input) {
    if (!pool.kind.has(Trait.EVENT_LOOPS) || loops.heldAt.isEmpty()) {
      return null;
    }
    ThreadPlace place = loops.heldAt.get(0);
    FindingCandidate candidate = new FindingCandidate(RuleName.BLOCKED_EVENT_LOOP, pool.name);
    boolean isLong =
        loops.held > 0 && input.ownMillis(place.stillMillis, place.activity.cause) >= LONG_MILLIS;
    int often = input.open(RuleName.BLOCKED_EVENT_LOOP, pool) == null ? SampledPool.LOOKS / 2 : 2;
    if (!isLong && loops.heldLooks < often) {
      return loops.held > 0 || loops.heldLooks > 1
          ? candidate.tooEarly(
              "A loop was seen " + Phrases.doing(place.activity) + ", which may be rare and short.")
          : null;
    }
    int waiting = PoolLoad.waiting(pool);
    Chain chain = input.chain(pool.name, place);
    return candidate
        .severity(
            new RecentHistory(pool, 5).count(p -> p.queued > 0) >= 2
                ? Severity.CRITICAL
                : Severity.WARNING)
        .steadied(0)
        .with("thread", place.thread)
        .with("threads", pool.threads.size)
        .with("blocked", loops.held)
        .measuredBy("stillMillis", place.stillMillis)
        .with("queued", waiting)
        .at(chain)
        .says(
            (isLong
                    ? "The event loop "
                        + place.thread
                        + " has stood still for at least "
                        + Figures.duration(place.stillMillis)
                        + ", "
                    : "At "
                        + loops.heldLooks
                        + " of the last "
                        + SampledPool.LOOKS
                        + " looks an event loop was ")
                + Phrases.doingAndWhy(place.activity)
                + "."
                + ChainText.of(chain)
                + (loops.held > 1
                    ? " " + loops.held + " of " + pool.threads.size + " loops are blocked."
                    : "")
                + " Every connection of a blocked loop stalls"
                + (waiting > 0
                    ? ", and " + Figures.counted(waiting, "task") + " queued behind."
                    : "."),
            advice(place.activity.stack));
  }

  static String advice(List<String> stack) {
    return "More loops will not help. Use a client that does not block, or move that call off the loop"
        + howToMove(stack)
        + ".";
  }

  private static String howToMove(List<String> stack) {
    if (stack.stream().anyMatch(frame -> frame.startsWith("io.quarkus."))) {
      return ": annotate the method with @Blocking or @RunOnVirtualThread";
    }
    if (stack.stream().anyMatch(frame -> frame.startsWith("reactor."))) {
      return ": wrap it in Mono.fromCallable, with subscribeOn(Schedulers.boundedElastic())";
    }
    if (stack.stream().anyMatch(frame -> frame.startsWith("io.vertx."))) {
      return " with executeBlocking";
    }
    return stack.stream().anyMatch(frame -> frame.startsWith("io.grpc.stub."))
        ? ": give gRPC an executor in place of directExecutor()"
        : ", to a pool of its own";
  }
}
