package io.poolscope.tune;

import static io.poolscope.tune.Downstream.ROOMY;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.poolscope.model.TuningGoal;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Following the load of a simulated pool. */
class FollowerTest {
  private static final TuningGoal GOAL = new TuningGoal(null, 64, 100.0, false);

  private static SimulatedPool follow(SimulatedPool pool, TuningGoal goal, int seconds) {
    pool.endsAt = seconds;
    assertThatThrownBy(new Follower(pool, goal, pool.size, outcome -> {})::run)
        .isInstanceOf(SimulatedPool.Ended.class);
    return pool;
  }

  private static int changesIn(List<Integer> sizes) {
    int changes = 0;
    for (int i = 1; i < sizes.size(); i++) {
      changes += sizes.get(i).equals(sizes.get(i - 1)) ? 0 : 1;
    }
    return changes;
  }

  @Test
  void followsAFivefoldRiseAndItsFallWithFewChanges() {
    int low = SimulatedPool.bestSize(Load.steady(40, 100, 100), ROOMY, 4);
    int high = SimulatedPool.bestSize(Load.steady(200, 100, 100), ROOMY, 20);
    Load load = Load.changing(second -> second >= 120 && second < 360 ? 200 : 40, 100, 100);
    for (long seed : TrialTest.seeds()) {
      SimulatedPool pool = follow(new SimulatedPool(load, ROOMY, low, seed), GOAL, 600);

      String story = "seed " + seed + ", best " + low + " and " + high + ", " + pool;
      assertThat(pool.sizes.subList(150, 360)).as(story).allMatch(size -> size >= high - 1);
      assertThat(pool.sizes.get(359)).as(story).isBetween(high, (int) (1.25 * high));
      assertThat(pool.sizes.subList(480, 600))
          .as(story)
          .allMatch(size -> size >= low && size <= low + 1);
      assertThat(pool.changes).as(story).isLessThanOrEqualTo(9);
    }
  }

  @Test
  void leavesASteadyLoadAloneOnceItFits() {
    for (long seed : TrialTest.seeds()) {
      SimulatedPool pool =
          follow(new SimulatedPool(Load.heavyTailed(50, 100, 100), ROOMY, 3, seed), GOAL, 1200);

      assertThat(changesIn(pool.sizes.subList(150, 1200)))
          .as("seed %d, %s", seed, pool)
          .isLessThanOrEqualTo(2);
    }
  }

  @Test
  void staysLargeForALoadThatComesAndGoes() {
    Load load = Load.changing(second -> second % 180 < 60 ? 100 : 20, 100, 100);
    SimulatedPool pool = follow(new SimulatedPool(load, ROOMY, 4, 1), GOAL, 1800);

    assertThat(changesIn(pool.sizes.subList(720, 1800))).as("%s", pool).isLessThanOrEqualTo(1);
  }

  @Test
  void triesALimitAgainEverMoreSeldom() {
    SimulatedPool pool =
        follow(
            new SimulatedPool(Load.steady(50, 100, 100), Downstream.serving(4), 4, 1), GOAL, 1800);

    assertThat(Collections.frequency(pool.sizes, 4)).as("%s", pool).isGreaterThan(1740);
    assertThat(pool.changes).as("%s", pool).isLessThanOrEqualTo(10);
  }

  @Test
  void keepsWithinItsBounds() {
    Load load = Load.changing(second -> second < 100 ? 200 : 10, 100, 100);
    SimulatedPool pool =
        follow(new SimulatedPool(load, ROOMY, 2, 1), new TuningGoal(6, 16, 100.0, false), 400);

    assertThat(pool.sizes.subList(10, 400))
        .as("%s", pool)
        .allMatch(size -> size >= 6 && size <= 16);
    assertThat(List.of(pool.sizes.get(90), pool.kept)).as("%s", pool).containsExactly(16, 6);
  }
}
