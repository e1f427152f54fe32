package io.poolscope.capture.delta;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.LongRange;

class PackedTimingsTest {
  @Property(seed = "11", tries = 500)
  void aTimingComesBackWithinAHundredthOfAPercent(
      @ForAll @IntRange(max = 100) int type,
      @ForAll @IntRange(max = 31) int shift,
      @ForAll @LongRange(min = 1, max = 1L << 50) long nanos,
      @ForAll boolean isWait) {
    int timing =
        isWait ? PackedTimings.waitOf(type, shift, nanos) : PackedTimings.runOf(type, shift, nanos);

    assertThat(PackedTimings.type(timing)).isEqualTo(type);
    assertThat(PackedTimings.tasks(timing)).isEqualTo(1L << shift);
    assertThat(PackedTimings.isWait(timing)).isEqualTo(isWait);
    assertThat((double) PackedTimings.nanos(timing))
        .isCloseTo((double) nanos, withinPercentage(0.01));
  }

  @Example
  void whatIsOutOfRangeStaysInItsOwnBits() {
    assertThat(PackedTimings.nanos(PackedTimings.runOf(3, 0, -5))).isOne();
    assertThat(PackedTimings.isWait(PackedTimings.runOf(3, 0, Long.MAX_VALUE))).isFalse();
  }
}
