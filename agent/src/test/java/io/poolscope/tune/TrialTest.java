package io.poolscope.tune;

import static io.poolscope.tune.Downstream.ROOMY;
import static org.assertj.core.api.Assertions.assertThat;

import io.poolscope.model.TuningGoal;
import io.poolscope.model.TuningStep.Decision;
import java.util.Collections;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** One trial on simulated pools. -Dtuning.seeds=100 tries more. */
class TrialTest {
  private static final int SEEDS = Integer.getInteger("tuning.seeds", 3);

  record Case(Load load, Downstream downstream, int size, int busyThreads) {
    @Override
    public String toString() {
      return load + " from " + size;
    }
  }

  static long[] seeds() {
    return LongStream.rangeClosed(1, SEEDS).toArray();
  }

  private static Outcome tune(SimulatedPool pool, Load load, int most) {
    return Trial.once(pool, new TuningGoal(null, most, load.aimMillis(), false), pool.size);
  }

  static Stream<Case> curable() {
    return Stream.of(
        new Case(Load.steady(20, 200, 100), ROOMY, 2, 4),
        new Case(Load.steady(200, 50, 20), ROOMY, 4, 10),
        new Case(Load.steady(300, 200, 100), ROOMY, 4, 60),
        new Case(Load.steady(200, 50, 100), ROOMY, 200, 10),
        new Case(Load.bursts(120, 1, 50, 200), ROOMY, 4, 6),
        new Case(Load.bursts(100, 5, 100, 500), ROOMY, 2, 2),
        new Case(Load.heavyTailed(200, 50, 30), ROOMY, 4, 10),
        new Case(Load.heavyTailed(40, 200, 200), ROOMY, 2, 8),
        new Case(Load.steady(200, 50, 100), Downstream.serving(13), 4, 10));
  }

  @ParameterizedTest
  @MethodSource("curable")
  void meetsTheAimInTwoMinutesWithAboutTheBestSize(Case given) {
    int best = SimulatedPool.bestSize(given.load, given.downstream, given.busyThreads);
    for (long seed : seeds()) {
      SimulatedPool pool =
          new SimulatedPool(given.load, given.downstream, given.size, seed).after(30);
      Outcome outcome = tune(pool, given.load, 256);

      String story = "seed " + seed + ", best " + best + ", " + pool;
      assertThat(outcome.kind).as(story).isEqualTo(Outcome.Kind.MET);
      assertThat(pool.seconds() - 30).as(story).isLessThanOrEqualTo(120);
      assertThat(pool.kept)
          .as(story)
          .isEqualTo(pool.size)
          .isBetween(best, Math.max(best + 1, (int) (1.25 * best)));
    }
  }

  static Stream<Case> limited() {
    Load load = Load.steady(200, 50, 100);
    return Stream.of(
        new Case(Load.steady(300, 10, 100), Downstream.serving(2), 2, 2),
        new Case(load, Downstream.serving(1), 4, 1),
        new Case(load, Downstream.serving(6), 2, 6),
        new Case(Load.steady(20, 400, 100), Downstream.serving(4), 4, 4),
        new Case(Load.heavyTailed(200, 50, 100), Downstream.serving(5), 4, 5),
        new Case(Load.bursts(120, 1, 50, 100), Downstream.serving(8), 8, 8),
        new Case(load, Downstream.collapsingPast(5), 4, 5),
        new Case(load, Downstream.refusingPast(6), 4, 6));
  }

  @ParameterizedTest
  @MethodSource("limited")
  void restoresAPoolBehindALimitWithinAMinute(Case given) {
    for (long seed : seeds()) {
      SimulatedPool pool =
          new SimulatedPool(given.load, given.downstream, given.size, seed).after(30);
      Outcome outcome = tune(pool, given.load, 256);

      String story = "seed " + seed + ", " + pool;
      assertThat(outcome.kind).as(story).isEqualTo(Outcome.Kind.NOT_MET);
      assertThat(pool.seconds() - 30).as(story).isLessThanOrEqualTo(60);
      assertThat(pool.size).as(story).isEqualTo(given.size).isEqualTo(pool.kept);
      assertThat(outcome.limit).as(story).isNotNull();
      assertThat(outcome.limit.threads)
          .as(story)
          .isLessThanOrEqualTo(Math.max(given.size, 2 * given.busyThreads));
    }
  }

  @Test
  void aPeerThatTurnsSlowByItselfIsNotTakenForALimit() {
    Load load = Load.steady(200, 50, 100);
    for (long seed : seeds()) {
      SimulatedPool pool =
          new SimulatedPool(load, (running, second) -> second < 35 ? 1 : 0.5, 4, seed).after(30);
      Outcome outcome = tune(pool, load, 256);

      assertThat(outcome.kind).as("%s", pool).isEqualTo(Outcome.Kind.MET);
      assertThat(outcome.limit).as("%s", pool).isNull();
      assertThat(pool.kept).as("%s", pool).isBetween(21, 28);
    }
  }

  @Test
  void aLoadThatFallsByItselfLeavesNoLargerPool() {
    Load load = Load.changing(second -> second < 38 ? 200 : 40, 50, 100);
    for (long seed : seeds()) {
      SimulatedPool pool = new SimulatedPool(load, ROOMY, 4, seed).after(30);

      assertThat(tune(pool, load, 256).kind).as("%s", pool).isEqualTo(Outcome.Kind.MET);
      assertThat(pool.kept).as("%s", pool).isBetween(3, 4);
    }
  }

  @Test
  void changesNothingWithTooLittleTraffic() {
    Load load = Load.steady(0.2, 50, 100);
    SimulatedPool pool = new SimulatedPool(load, ROOMY, 16, 1).after(60);
    Outcome outcome = tune(pool, load, 256);

    assertThat(outcome.summary).contains("too little traffic");
    assertThat(pool.changes).isZero();
  }

  @Test
  void neverPassesTheBoundAndRestoresAPoolThatItHoldsBack() {
    Load load = Load.steady(200, 50, 100);
    SimulatedPool pool = new SimulatedPool(load, ROOMY, 2, 1).after(30);
    Outcome outcome = tune(pool, load, 7);

    assertThat(outcome.summary).as("%s", pool).contains("no more than 7");
    assertThat(outcome.limit).isNull();
    assertThat(Collections.max(pool.sizes)).isEqualTo(7);
    assertThat(pool.size).isEqualTo(2);
  }

  @Test
  void leavesAPoolAboveTheBoundAsItIsIfItNeedsItsThreads() {
    Load load = Load.steady(200, 50, 100);
    SimulatedPool pool = new SimulatedPool(load, ROOMY, 40, 1).after(30);

    assertThat(tune(pool, load, 8).kind).as("%s", pool).isEqualTo(Outcome.Kind.MET);
    assertThat(pool.sizes).as("%s", pool).containsOnly(40, 8);
    assertThat(pool.size).isEqualTo(40);
  }

  @Test
  void triesNothingWhileTheJvmItselfIsInTrouble() {
    Load load = Load.steady(200, 50, 100);
    SimulatedPool pool = new SimulatedPool(load, ROOMY, 2, 1).after(30);
    pool.obstacle = "The JVM only collects.";

    assertThat(tune(pool, load, 64).summary).isEqualTo(pool.obstacle);
    assertThat(pool.changes).isZero();
  }

  @Test
  void stepsBackInTheSecondOfTheFirstRejectionThatItCaused() {
    Load load = Load.changing(second -> second < 68 ? 100 : 400, 50, 100);
    SimulatedPool pool = new SimulatedPool(load, ROOMY, 40, 1);
    pool.capacity = 50;
    Outcome outcome = tune(pool.after(60), load, 256);

    assertThat(pool.steps.subList(0, 2))
        .as("%s", pool)
        .map(step -> step.decision)
        .containsExactly(Decision.SHRINK, Decision.STEP_BACK);
    assertThat(pool.sizes.get(69)).as("%s", pool).isEqualTo(40);
    assertThat(outcome.kind).isEqualTo(Outcome.Kind.MET);
    assertThat(pool.kept).as("%s", pool).isGreaterThan(20);
  }

  @Test
  void goesOnThroughRejectionsThatWereThereBefore() {
    Load load = Load.steady(200, 50, 100);
    SimulatedPool pool = new SimulatedPool(load, ROOMY, 2, 1);
    pool.capacity = 100;

    assertThat(tune(pool.after(30), load, 256).kind).as("%s", pool).isEqualTo(Outcome.Kind.MET);
    long rejected = pool.rejected;
    assertThat(pool.after(120).rejected).isEqualTo(rejected);
  }

  @Test
  void growsAPoolThatCannotShrinkNoFurtherForBurstsThatEndWithItsBacklog() {
    Load load = Load.changing(second -> second >= 40 ? 100 : second % 5 < 1 ? 500 : 1, 100, 100);
    SimulatedPool pool = new SimulatedPool(load, ROOMY, 8, 1);
    pool.shrinksAtOnce = false;
    assertThat(tune(pool.after(30), load, 256).kind).as("%s", pool).isEqualTo(Outcome.Kind.MET);
    assertThat(pool.kept).as("%s", pool).isLessThanOrEqualTo(20);
  }

  @Test
  void givesAPoolThatCannotShrinkNoThreadsJustToDrain() {
    Load load = Load.steady(200, 50, 100);
    SimulatedPool pool = new SimulatedPool(load, ROOMY, 8, 1);
    pool.shrinksAtOnce = false;

    assertThat(tune(pool.after(30), load, 256).kind).as("%s", pool).isEqualTo(Outcome.Kind.MET);
    assertThat(Collections.max(pool.sizes))
        .as("%s", pool)
        .isEqualTo(pool.kept)
        .isLessThanOrEqualTo(14);
  }
}
