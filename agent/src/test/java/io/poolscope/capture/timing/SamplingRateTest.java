package io.poolscope.capture.timing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.stream.LongStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SamplingRateTest {
  @ParameterizedTest
  @ValueSource(ints = {2, 3, 10, 32, 64, 1000, 1024})
  void theSampleDoesNotFallInStepWithAPeriodicWorkload(int period) {
    long chosen =
        LongStream.range(0, 320_000).filter(i -> SamplingRate.chooses(i * period, 5)).count();
    assertThat(chosen).isCloseTo(10_000, withinPercentage(5));
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 1000, 1200, 2048})
  void everyTaskIsTimedUpToTheLimit(int rate) {
    assertThat(SamplingRate.shiftFor(rate)).isZero();
  }

  @ParameterizedTest
  @ValueSource(ints = {2049, 4096, 4097, 10_000, 1_000_000, 100_000_000})
  void aFasterTypeHasHalfTheLimitTimedAtLeast(int rate) {
    assertThat(rate >> SamplingRate.shiftFor(rate)).isBetween(1024, 2048);
  }
}
