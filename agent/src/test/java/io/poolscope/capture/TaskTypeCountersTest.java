package io.poolscope.capture;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.poolscope.task.TaskType;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TaskTypeCountersTest {
  @ParameterizedTest
  @ValueSource(ints = {2, 3, 10, 32, 64, 1000, 1024})
  void theSampleDoesNotFallInStepWithAPeriodicWorkload(int period) {
    long chosen =
        LongStream.range(0, 320_000).filter(i -> TaskTypeCounters.chosen(i * period, 5)).count();
    assertThat(chosen).isCloseTo(10_000, withinPercentage(5));
  }

  @Test
  void timesEveryTaskUntilThereAreThousandsASecond() {
    TaskTypeCounters lane = new TaskTypeCounters(TaskType.OTHER, 0);
    lane.completed = 2000;
    lane.measureRate(1);
    lane.timeAtMost(2048);
    assertThat(lane.shift).isZero();
    lane.completed += 1_000_000;
    lane.measureRate(1);
    lane.timeAtMost(2048);
    assertThat(1_000_000 >> lane.shift).isBetween(256, 512);
    lane.measureRate(1);
    lane.timeAtMost(2048);
    assertThat(lane.shift).isZero();
  }

  @Test
  void watchesFewerRunsOfAFastTypeAfterAMinuteAndAllOnceItSlows() {
    TaskTypeCounters lane = new TaskTypeCounters(TaskType.OTHER, 0);
    for (int second = 0; second < 60; second++) {
      assertThat(watchedInASecondOf(lane, 10_000)).isBetween(256L, 512L);
    }
    assertThat(watchedInASecondOf(lane, 10_000)).isBetween(32L, 64L);
    assertThat(watchedInASecondOf(lane, 1000)).isEqualTo(1000);
  }

  private static long watchedInASecondOf(TaskTypeCounters lane, int tasks) {
    lane.completed += tasks;
    lane.measureRate(1);
    lane.timeAtMost(2048);
    return LongStream.range(0, tasks)
        .filter(draw -> TaskTypeCounters.chosen(draw, lane.shift) && lane.watches(draw))
        .count();
  }
}
