package io.poolscope.tune;

import io.poolscope.model.Figures;
import io.poolscope.model.TuningGoal;
import io.poolscope.model.TuningStep.Decision;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** Watches one size for as long as it takes to judge it, and no longer once it does harm. */
final class Observer {
  static final int FEWEST_TASKS = 30;

  private static final int FIRST_SECONDS = 5;
  private static final int IDLE_SECONDS = 10;
  private static final int GLANCE_SECONDS = 3;
  private static final int CLEAR_CASE_SECONDS = 12;
  private static final int LONGEST_SECONDS = 30;
  private static final int LONGEST_SETTLING_SECONDS = 10;
  private static final int SHORT_DRAIN_SECONDS = 10;
  private static final double CLEARLY_MET = 0.02;
  private static final double CLEARLY_MISSED = 0.2;

  /** The effect of a smaller step is lost in noise. It is judged together with the next. */
  private static final double TELLING_GROWTH = 1.4;

  final Stage stage;
  Effect effect = Effect.UNDECIDED;

  private final TunedPool pool;
  private final Planner planner;
  private final @Nullable Stage before;

  /** The largest size that is known to have helped. */
  private final @Nullable Stage reference;

  private final boolean narrowed;
  private final double spread;

  /** Of the size that the pool has to begin with. */
  Observer(TunedPool pool, Planner planner, Stage begun) {
    this(pool, planner, begun, null, null, false);
  }

  /** Of a size that has just been set. */
  Observer(
      TunedPool pool,
      Planner planner,
      TuningGoal goal,
      int size,
      Stage before,
      Stage reference,
      boolean narrowed) {
    this(pool, planner, new Stage(size, goal.waitP95Millis), before, reference, narrowed);
  }

  private Observer(
      TunedPool pool,
      Planner planner,
      Stage stage,
      @Nullable Stage before,
      @Nullable Stage reference,
      boolean narrowed) {
    this.pool = pool;
    this.planner = planner;
    this.stage = stage;
    this.before = before;
    this.reference = reference;
    this.narrowed = narrowed;
    spread = pool.demand().runSpread();
  }

  /** Returns whether enough tasks finished to compare other sizes with. */
  boolean takeBaseline() {
    watchWhile(
        () ->
            stage.seconds < FIRST_SECONDS
                || (stage.completed < FEWEST_TASKS
                    && stage.seconds < LONGEST_SECONDS
                    && (stage.seconds < IDLE_SECONDS
                        || pool.demand().tasks() >= FEWEST_TASKS / 3)));
    return stage.completed >= FEWEST_TASKS;
  }

  /**
   * @param canGrow whether a larger size is left to try
   * @param patience the seconds that a backlog may take to drain, if none is
   */
  void judge(boolean canGrow, double patience) {
    settle();
    watchWhile(() -> stage.seconds < GLANCE_SECONDS || isEffectPending());
    awaitDrain(canGrow, patience);
    if (!stage.isDraining()) {
      awaitWaits();
    }
  }

  private void settle() {
    double seconds =
        before == null
            ? 0
            : Math.min(LONGEST_SETTLING_SECONDS, 1 + Math.floor(before.runSeconds() + 0.5));
    for (int i = 0; i < seconds && !effect.isHarm(); i++) {
      Second second = pool.next();
      stage.settle(second);
      compare(second);
    }
  }

  private boolean isEffectPending() {
    return reference != null
        && effect == Effect.UNDECIDED
        && stage.size >= TELLING_GROWTH * reference.size
        && stage.seconds
            < Math.min(LONGEST_SECONDS, Math.max(SHORT_DRAIN_SECONDS, 8 * reference.runSeconds()));
  }

  private void awaitDrain(boolean canGrow, double patience) {
    watchWhile(
        () ->
            stage.isDraining()
                && (canGrow
                    ? stage.secondsToDrain() <= SHORT_DRAIN_SECONDS
                        && stage.seconds < LONGEST_SECONDS
                    : stage.seconds < SHORT_DRAIN_SECONDS));
    BooleanSupplier willDrain =
        () -> stage.isDraining() && stage.seconds + stage.secondsToDrain() <= patience;
    if (!canGrow && !effect.isHarm() && willDrain.getAsBoolean()) {
      pool.note(
          stage.step(
              Decision.WAIT,
              stage.size,
              "The backlog of "
                  + Figures.counted(stage.queued, "task")
                  + " should drain in about "
                  + Figures.duration(1000 * Math.ceil(stage.secondsToDrain()))
                  + "."));
      watchWhile(willDrain);
    }
  }

  private void awaitWaits() {
    watchWaitsFor(GLANCE_SECONDS);
    if (stage.meetsAim() && planner.smaller(stage) < stage.size) {
      return;
    }
    watchWaitsFor(CLEAR_CASE_SECONDS);
    boolean isClear =
        stage.lateShare() > CLEARLY_MISSED
            || (stage.lateShare() < CLEARLY_MET
                && planner.demand(stage).seconds() >= Planner.SECONDS_OF_LOAD
                && planner.advised(stage) <= stage.size);
    if (!isClear) {
      watchWaitsFor(LONGEST_SECONDS);
    }
  }

  private void watchWaitsFor(int seconds) {
    watchWhile(
        () ->
            !stage.missesAimWithin(LONGEST_SECONDS)
                && stage.clearSeconds
                    < (stage.started() < FEWEST_TASKS ? LONGEST_SECONDS : seconds));
  }

  private void watchWhile(BooleanSupplier undecided) {
    while (!effect.isHarm() && undecided.getAsBoolean()) {
      Second second = pool.next();
      stage.add(second);
      compare(second);
    }
  }

  private void compare(Second second) {
    if (before == null || reference == null) {
      return;
    }
    // A queue that was filling anyway overflows at a larger size too, unless that size is slower.
    boolean isToBlame =
        narrowed || (double) second.completed / second.seconds < 0.75 * before.throughput();
    if (second.rejected > 0 && !before.isRejecting() && isToBlame) {
      effect = Effect.REJECTS;
    } else if (stage.size > reference.size) {
      effect = Effect.of(reference, stage, spread);
    }
  }
}
