package io.poolscope.aggregate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.poolscope.capture.delta.PackedTimings;
import io.poolscope.capture.delta.PoolCounts;
import io.poolscope.capture.delta.PoolDelta;
import io.poolscope.capture.delta.PoolIdentity;
import io.poolscope.capture.delta.TypeCounts;
import io.poolscope.capture.delta.WorkerCounts;
import io.poolscope.model.GaugeReading;
import io.poolscope.model.PoolKinds;
import io.poolscope.model.PoolOrigin;
import io.poolscope.model.PoolSnapshot;
import io.poolscope.model.QueueState;
import io.poolscope.model.RunState;
import io.poolscope.model.Settings;
import io.poolscope.model.TaskCounts;
import io.poolscope.model.ThreadCounts;
import io.poolscope.task.TaskType;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

/** Deltas in and snapshots out, with no thread, no pool and no real clock. */
class AggregatorTest {
  private static final long SECOND = TimeUnit.SECONDS.toNanos(1);
  private static final PoolOrigin MAIL = new PoolOrigin("mail", true, "Shop.main(Shop.java:7)");

  private final Aggregator aggregator = new Aggregator((type, method) -> null, 0);
  private long now;

  @Test
  void aDeltaThatIsRepeatedOrLostChangesNoCount() {
    apply(1, MAIL, counts(10, 4), RunState.RUNNING, 6);
    apply(1, MAIL, counts(10, 4), RunState.RUNNING, 6);
    assertThat(tick().tasks.submitted).isEqualTo(10);

    apply(1, MAIL, counts(50, 50), RunState.RUNNING, 0);

    assertThat(tick().tasks)
        .returns(50L, tasks -> tasks.submitted)
        .returns(50L, tasks -> tasks.completed)
        .returns(0L, tasks -> tasks.unaccounted);
  }

  @Test
  void tasksThatVanishAreUnaccountedOnlyOnceThePoolIsAtRest() {
    apply(1, MAIL, counts(10, 4), RunState.RUNNING, 0);
    assertThat(tick().tasks.unaccounted).isZero();

    apply(1, MAIL, counts(10, 4), RunState.RUNNING, 0);

    assertThat(tick().tasks.unaccounted).isEqualTo(6);
  }

  @Test
  void ratesLookBackTenSecondsAndTimingsAMinute() {
    for (int second = 1; second <= 20; second++) {
      apply(
          1,
          MAIL,
          counts(100L * second, 100L * second, PackedTimings.runOf(0, 2, 5_000_000)),
          RunState.RUNNING,
          0);
      tick();
    }
    PoolSnapshot busy = aggregator.snapshot(now).get(0);
    assertThat(busy.perSecond).isNotNull().extracting(rates -> rates.completed).isEqualTo(100.0);
    assertThat(busy.runTime.samples).isEqualTo(20);
    assertThat(busy.runTime.meanMillis).isCloseTo(5, withinPercentage(0.01));

    PoolSnapshot idle = busy;
    for (int second = 0; second < 61; second++) {
      idle = tick();
    }

    assertThat(idle.perSecond).isNotNull().extracting(rates -> rates.completed).isEqualTo(0.0);
    assertThat(idle.runTime.samples).isZero();
    assertThat(idle.tasks.completed).isEqualTo(2000);
  }

  @Test
  void theHistoryEndsAfterFifteenMinutes() {
    PoolSnapshot pool = null;
    for (int second = 1; second <= 1000; second++) {
      apply(1, MAIL, counts(second, second), RunState.RUNNING, second);
      pool = tick();
    }
    assertThat(pool.history).hasSize(900);
    assertThat(pool.history.get(0).queued).isEqualTo(101);
  }

  @Test
  void aPoolMadeAgainAfterAShutdownTakesOverTheRowAndOneBesideItDoesNot() {
    apply(1, MAIL, counts(3, 3), RunState.TERMINATED, 0);
    apply(
        2,
        new PoolOrigin("mail", true, "Shop.restart(Shop.java:9)"),
        counts(4, 4),
        RunState.RUNNING,
        0);
    apply(
        3,
        new PoolOrigin("mail", true, "Other.main(Other.java:1)"),
        counts(5, 5),
        RunState.RUNNING,
        0);

    assertThat(aggregator.snapshot(now))
        .extracting(pool -> pool.name + " " + pool.tasks.completed)
        .containsExactly("mail 7", "mail~2 5");
  }

  @Test
  void aProvisionalRowGivesWayToTheNamedOne() {
    apply(1, new PoolOrigin("Shop.main", false, null), null, RunState.RUNNING, 0);
    assertThat(tick().name).isEqualTo("Shop.main");

    apply(1, MAIL, counts(1, 1), RunState.RUNNING, 0);

    assertThat(tick())
        .returns("mail", pool -> pool.name)
        .returns(1, pool -> pool.instances.created);
  }

  @Test
  void anAbandonedPoolLeavesItsCountsInTheRow() {
    aggregator.apply(
        new PoolDelta(identity(1), MAIL, counts(2, 2), null, PoolDelta.Status.ABANDONED), now);

    assertThat(tick())
        .returns(2L, pool -> pool.tasks.completed)
        .returns(1, pool -> pool.instances.abandoned);
    assertThat(aggregator.members(null)).isEmpty();
  }

  private PoolSnapshot tick() {
    now += SECOND;
    List<PoolSnapshot> pools = aggregator.tick(now);
    assertThat(pools).hasSize(1);
    return pools.get(0);
  }

  private void apply(
      long id, PoolOrigin origin, @Nullable PoolCounts counts, RunState state, int queued) {
    GaugeReading reading =
        new GaugeReading(
            state,
            Settings.NONE,
            new ThreadCounts(1, null, 1, 1, null, null),
            new QueueState("LinkedBlockingQueue", queued, queued, 0, queued, null));
    aggregator.apply(
        new PoolDelta(identity(id), origin, counts, reading, PoolDelta.Status.AWAKE), now);
  }

  private static PoolIdentity identity(long id) {
    return new PoolIdentity(id, PoolKinds.THREAD_POOL, true, false, false);
  }

  private static PoolCounts counts(long submitted, long completed, int... timings) {
    return new PoolCounts(
        List.of(
            new TypeCounts(
                TaskType.OTHER, new TaskCounts(submitted, completed, 0, 0, 0, null), null, null)),
        List.of(new PackedTimings(timings, 0, timings.length)),
        new WorkerCounts(1, 0, 0, List.of()),
        0,
        0,
        0,
        0,
        null);
  }
}
