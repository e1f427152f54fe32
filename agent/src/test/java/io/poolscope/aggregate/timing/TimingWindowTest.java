package io.poolscope.aggregate.timing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.poolscope.memory.Reservation;
import io.poolscope.memory.Store;
import io.poolscope.model.Timing;
import io.poolscope.model.TimingTotals;
import java.util.List;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.LongRange;
import net.jqwik.api.constraints.Size;

class TimingWindowTest {
  private final TimingWindow window = new TimingWindow(new Reservation(Store.TIMINGS));

  @Property(seed = "7", tries = 200)
  void percentilesAreWithinTwoPercent(
      @ForAll @Size(min = 1, max = 300)
          List<@LongRange(min = 1000, max = 3_600_000_000_000L) Long> nanos) {
    TimingWindow fresh = new TimingWindow(new Reservation(Store.TIMINGS));
    for (int i = 0; i < nanos.size(); i++) {
      record(fresh, nanos.get(i), 1);
      fresh.advance(i % 10 == 0 ? 1 : 0);
    }
    List<Long> sorted = nanos.stream().sorted().toList();
    Timing timing = new Summarizer().timing(List.of(fresh));
    assertThat(timing.samples).isEqualTo(nanos.size());
    assertThat(timing.p50Millis)
        .isCloseTo(sorted.get((nanos.size() + 1) / 2 - 1) / 1e6, withinPercentage(2));
    assertThat(timing.p99Millis)
        .isCloseTo(sorted.get((nanos.size() * 99 + 99) / 100 - 1) / 1e6, withinPercentage(2));
    assertThat(timing.maxMillis).isEqualTo(sorted.get(nanos.size() - 1) / 1e6);
  }

  @Example
  void aSampleWeighsAsManyTasksAsItStandsFor() {
    record(window, 1_000_000, 3_000_000);
    record(window, 900_000_000, 1);
    window.advance(4);
    Timing timing = new Summarizer().timing(List.of(window));
    assertThat(timing.samples).isEqualTo(2);
    assertThat(timing.p99Millis).isCloseTo(1, withinPercentage(1));
    assertThat(timing.buckets).extracting(bar -> bar.count).containsExactly(3_000_000L, 1L);
  }

  @Example
  void forgetsAfterAMinuteButKeepsItsTotals() {
    record(window, 2_000_000, 8);
    window.advance(56);
    assertThat(new Summarizer().timing(List.of(window)).samples).isOne();
    window.advance(4);
    assertThat(new Summarizer().timing(List.of(window))).isSameAs(Timing.EMPTY);
    TimingTotals totals = Summarizer.totals(List.of(window));
    assertThat(totals.count(TimingTotals.BOUNDS_SECONDS.indexOf(0.005))).isEqualTo(8);
    assertThat(totals.sumSeconds).isEqualTo(0.016);
  }

  @Example
  void aBatchIsSpreadOverTheTotals() {
    TimingBatch batch = new TimingBatch();
    for (int i = 0; i < 300; i++) {
      batch.add(window, i % 3 == 0 ? 2_000_000 : 20_000_000_000L, 2);
    }
    batch.flush();

    assertThat(new Summarizer().timing(List.of(window)).samples).isEqualTo(300);
    assertThat(Summarizer.totals(List.of(window)).count(TimingTotals.BOUNDS_SECONDS.indexOf(0.005)))
        .isEqualTo(200);
  }

  private static void record(TimingWindow target, long nanos, long tasks) {
    TimingBatch batch = new TimingBatch();
    batch.add(target, nanos, tasks);
    batch.flush();
  }
}
