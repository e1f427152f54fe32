package io.poolscope.tune;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import io.poolscope.diagnose.Bottleneck;
import io.poolscope.model.Cause;
import io.poolscope.model.Figures;
import io.poolscope.model.PoolKind.Trait;
import io.poolscope.model.Settings;
import io.poolscope.model.TuningRequest;
import io.poolscope.model.TuningStep;
import io.poolscope.sizing.Demand;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A real pool in the hands of the method, for as long as the request's time and lease last. */
final class LiveTunedPool implements TunedPool {
  /** A step in the last seconds could not be judged, and would stay. */
  private static final long LAST_STEP_NANOS = SECONDS.toNanos(6);

  private final TuningRequest request;
  private final TunableSize sizes;
  private final PoolFeed feed;
  private final StepChanges changes;
  private final Readings readings;
  private final Consumer<TuningStep> log;
  private final long startNanos = System.nanoTime();
  private volatile long renewedNanos = startNanos;

  LiveTunedPool(
      TuningRequest request,
      TunableSize sizes,
      PoolFeed feed,
      StepChanges changes,
      Readings readings,
      Consumer<TuningStep> log) {
    this.request = request;
    this.sizes = sizes;
    this.feed = feed;
    this.changes = changes;
    this.readings = readings;
    this.log = log;
  }

  void renewLease() {
    renewedNanos = System.nanoTime();
  }

  @Override
  public Second next() {
    while (true) {
      Second second = feed.poll();
      if (nanosLeft() <= 0) {
        throw new Stop(
            Stop.Why.TIME_IS_UP,
            "It has followed the load for " + Figures.duration(request.forMillis) + ".");
      }
      Long lease = request.leaseMillis;
      if (lease != null && System.nanoTime() - renewedNanos > MILLISECONDS.toNanos(lease)) {
        throw new Stop(
            Stop.Why.ASKED,
            "Whoever started it has not been heard from for " + Figures.duration(lease) + ".");
      }
      if (second != null) {
        return second;
      }
    }
  }

  private long nanosLeft() {
    return request.forMillis == null
        ? Long.MAX_VALUE
        : MILLISECONDS.toNanos(request.forMillis) - (System.nanoTime() - startNanos);
  }

  @Override
  public Demand demand() {
    return Demand.of(feed.pool(), readings.arrivals(request.pool));
  }

  /** Each more thread at work would hold more of a heap that is too full already. */
  @Override
  public @Nullable String obstacle() {
    Bottleneck bottleneck = new Bottleneck(feed.pool(), feed.samples());
    return bottleneck.cause == Cause.GC ? bottleneck.preface().trim() : null;
  }

  @Override
  public int queueCapacity() {
    Integer capacity = changes.settings().queueCapacity;
    return capacity == null || capacity == Settings.UNBOUNDED ? Integer.MAX_VALUE : capacity;
  }

  @Override
  public boolean shrinksAtOnce() {
    return !feed.pool().kind.has(Trait.SHRINKS_ONLY_WHEN_IDLE);
  }

  @Override
  public boolean resize(TuningStep step) {
    while (step.decision != TuningStep.Decision.STEP_BACK && nanosLeft() < LAST_STEP_NANOS) {
      Second unused = next();
    }
    feed.throwIfStopped();
    int reach = sizes.reach(changes.settings());
    changes.attempt(sizes.settings(step.nextThreads, step.nextThreads < step.threads), step.reason);
    taken(step);
    return sizes.reach(changes.settings()) < reach;
  }

  @Override
  public void restore(TuningStep step) {
    changes.takeBack(step.reason);
    taken(step);
  }

  @Override
  public void keep(TuningStep step) {
    feed.throwIfStopped();
    changes.keep(step.reason);
    note(step);
  }

  private void taken(TuningStep step) {
    feed.dropUnread();
    note(step);
  }

  @Override
  public void note(TuningStep step) {
    log.accept(step);
  }
}
