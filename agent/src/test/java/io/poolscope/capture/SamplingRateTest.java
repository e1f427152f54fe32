package io.poolscope.capture;

import static org.assertj.core.api.Assertions.assertThat;

import io.poolscope.aggregate.TypeRow;
import io.poolscope.task.TaskType;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SamplingRateTest {
  private final SamplingRate pace = new SamplingRate();
  private final TypeRow row = new TypeRow(TaskType.OTHER);
  private long work;

  @ParameterizedTest
  @ValueSource(ints = {1200, 2000, 5000, 1_000_000})
  void timesFewerBriefTasksAfterAMinute(int rate) {
    pass(60, rate, 0.2, 0.2);
    assertThat(rate >> pace.timeShift).isGreaterThanOrEqualTo(256);
    assertThat(pace.watchShift).isEqualTo(pace.timeShift);
    pass(1, rate, 0.2, 0.2);
    assertThat(rate >> pace.timeShift).isBetween(64, 128);
    assertThat(rate >> pace.watchShift).isBetween(32, 64);
  }

  @ParameterizedTest
  @CsvSource({"1.5, 0.2", "0.2, 15"})
  void timesEveryTaskAgainOnceTheyRunOrWaitLong(double runMillis, double waitMillis) {
    pass(61, 1500, 0.2, 0.2);
    assertThat(pace.timeShift).isPositive();
    pass(1, 1500, runMillis, waitMillis);
    assertThat(pace.timeShift).isZero();
  }

  @Test
  void timesEveryTaskAgainAfterASecondInWhichNoneEnded() {
    pass(61, 1500, 0.2, 0.2);
    pace.measure(work + 1500, 1);
    pace.fit(2048, row);
    assertThat(pace.timeShift).isZero();
  }

  @Test
  void timesAndWatchesEveryTaskAtAThousandASecondEvenAfterAFastSpell() {
    pass(600, 1000, 0.2, 0.2);
    assertThat(pace.timeShift).isZero();
    assertThat(pace.watchShift).isZero();
    pass(61, 5000, 0.2, 0.2);
    pass(1, 1000, 0.2, 0.2);
    assertThat(pace.timeShift).isZero();
    assertThat(pace.watchShift).isZero();
  }

  private void pass(int seconds, int rate, double runMillis, double waitMillis) {
    for (int second = 0; second < seconds; second++) {
      row.runTime.record((long) (runMillis * 1e6), rate);
      row.queueWait.record((long) (waitMillis * 1e6), rate);
      work += rate;
      pace.measure(work, 1);
      pace.fit(2048, row);
    }
  }
}
