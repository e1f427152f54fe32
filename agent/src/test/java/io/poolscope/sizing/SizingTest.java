package io.poolscope.sizing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.poolscope.diagnose.FakeJvm;
import io.poolscope.diagnose.FakePool;
import io.poolscope.model.Bucket;
import io.poolscope.model.Cause;
import io.poolscope.model.CpuUse;
import io.poolscope.model.PoolKinds;
import io.poolscope.model.PoolSnapshot;
import io.poolscope.model.Prediction;
import io.poolscope.model.SizeAdvice;
import io.poolscope.model.Timing;
import io.poolscope.model.TriedLimit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class SizingTest {
  private final FakeJvm jvm = new FakeJvm();
  private final FakePool pool = jvm.pool("orders", 4);

  /** This many tasks at the start of each second. */
  private static int[] bursts(int tasks) {
    int[] slots = new int[2000];
    Arrays.setAll(slots, slot -> slot % 100 == 0 ? tasks : 0);
    return slots;
  }

  private static int[] hundredASecond() {
    int[] slots = new int[2000];
    Arrays.fill(slots, 1);
    return slots;
  }

  private SizeAdvice advise(int[] arrivals, double aimMillis) {
    pool.arrivals = Arrays.stream(arrivals).sum() / 20;
    jvm.pass(20);
    return new Sizing(jvm.snapshot.pool("orders"), jvm.samples).advise(arrivals, aimMillis);
  }

  @Test
  void replayAgreesWithErlangsFormula() {
    Random random = new Random(1);
    int[] slots = new int[1_000_000];
    for (double at = 0; at < slots.length; at -= 12.5 * Math.log(random.nextDouble())) {
      slots[(int) at]++;
    }
    List<Bucket> bars = new ArrayList<>();
    for (int i = 0; i < 1000; i++) {
      bars.add(new Bucket(-100 * Math.log(1 - (i + 0.5) / 1000), 1));
    }
    Workload load =
        new Workload(slots, 1, new Timing(1000, 100.0, null, null, null, null, bars), 100_000);
    // With 8 erlangs on 10 servers, 40.9% wait, and their waits fall off at 20 a second.
    double expected = 1000 * Math.log(0.409 / 0.05) / 20;
    assertThat(Replay.of(load, 10, 10, Integer.MAX_VALUE).waitP95Millis)
        .isCloseTo(expected, withinPercentage(12));
    // With no queue, 12.2% are lost.
    assertThat(Replay.of(load, 0, 10, 0).rejectedShare).isCloseTo(0.122, within(0.01));
  }

  @Test
  void replayGrowsPastCoreOnlyWhenTheQueueIsFull() {
    Workload load = new Workload(bursts(10), 10, FakePool.timing(100, 100), 100_000);
    assertThat(Replay.of(load, 2, 10, 100).waitP95Millis).isCloseTo(400, within(10.0));
    Prediction tight = Replay.of(load, 2, 5, 3);
    assertThat(tight.rejectedShare).isCloseTo(0.2, within(0.001));
    assertThat(tight.largestQueue).isEqualTo(3);
  }

  @Test
  void theSameRateNeedsMoreThreadsWhenItComesInBursts() {
    assertThat(advise(hundredASecond(), 150).recommended.max).isEqualTo(11);
    SizeAdvice bursty = advise(bursts(100), 150);
    assertThat(bursty.recommended.core).isEqualTo(48);
    assertThat(bursty.recommended.queueCapacity).isGreaterThan(bursty.predicted.largestQueue);
    assertThat(bursty.predicted.waitP95Millis).isBetween(90.0, 100.0);
    assertThat(bursty.reason).contains("cannot keep up");
  }

  @Test
  void aLoadCloseToTheNextSizeGivesARangeAroundTheAdvice() {
    assertThat(advise(bursts(20), 150).range).isNull();
    SizeAdvice advice = advise(hundredASecond(), 150);
    assertThat(advice.range).isNotNull();
    assertThat(advice.recommended.max).isBetween(advice.range.from, advice.range.to);
    assertThat(advice.reason).contains("may take " + advice.range.from + " to " + advice.range.to);
  }

  @Test
  void adviceStopsAtWhatATrialHasShown() {
    advise(hundredASecond(), 150);
    PoolSnapshot orders = jvm.snapshot.pool("orders");
    Function<Integer, SizeAdvice> helpingUpTo =
        threads ->
            new Sizing(
                    orders,
                    jvm.samples.with(Map.of("orders", new TriedLimit(threads, 60, "It was so."))))
                .advise(hundredASecond(), 150);

    assertThat(helpingUpTo.apply(6).recommended).isNull();
    assertThat(helpingUpTo.apply(6).reason).contains("More than 6 threads", "It was so.");
    assertThat(helpingUpTo.apply(11).recommended.max).isEqualTo(11);
  }

  @Test
  void poolThatGrowsBeforeItQueuesKeepsItsCoreAndQueue() {
    pool.kind = PoolKinds.TOMCAT;
    SizeAdvice advice = advise(hundredASecond(), 100);
    assertThat(advice.recommended.core).isEqualTo(4);
    assertThat(advice.recommended.queueCapacity).isNull();
  }

  @Test
  void poolWithNoQueueNeedsAThreadForEachTaskOfABurst() {
    pool.capacity = 0;
    assertThat(advise(bursts(30), 1000).recommended.max).isEqualTo(30);
  }

  @ParameterizedTest
  @EnumSource(names = {"LOCK", "DB_CONNECTION", "CLIENT_CONNECTION", "CPU"})
  void declinesWhereThreadsAreNotTheLimit(Cause cause) {
    jvm.cpu = new CpuUse(4, false, 4.0);
    pool.time = Map.of(cause, 1.0);
    SizeAdvice advice = advise(hundredASecond(), 100);
    assertThat(advice.recommended).isNull();
    assertThat(advice.reason).contains("will not help", FakePool.FRAME);
  }

  @Test
  void agreesWithTheFindingFromTheFirstStackOn() {
    pool.time = Map.of(Cause.DB_CONNECTION, 1.0);
    pool.stacks = 1;
    assertThat(advise(hundredASecond(), 100).reason).startsWith("No size will do");
  }

  @Test
  void cpuWorkGetsThreadsOnlyAsFarAsThereAreCores() {
    pool.time = Map.of(Cause.CPU, 1.0);
    assertThat(advise(hundredASecond(), 100).reason).startsWith("The CPU is the limit");
    jvm.cpu = new CpuUse(16, false, 4.0);
    assertThat(advise(hundredASecond(), 100).recommended.max).isEqualTo(11);
  }

  @Test
  void tasksThatHaveJustTurnedSlowAreReplayedAsSlow() {
    pool.arrivals = 100;
    pool.runMillis = 5;
    jvm.pass(40);
    pool.runMillis = 200;
    pool.runTime =
        new Timing(
            4400, 22.7, null, null, null, null, List.of(new Bucket(5, 4000), new Bucket(200, 400)));
    SizeAdvice advice = advise(hundredASecond(), 100);
    assertThat(advice.recommended.max).isEqualTo(21);
    assertThat(advice.reason).contains("200 ms", "a queue of 100 is enough");
    assertThat(advice.recommended.queueCapacity).isGreaterThan(pool.queued);
  }

  @Test
  void declinesWithTooLittleData() {
    assertThat(advise(bursts(1), 100).reason).startsWith("Too little data");
  }
}
