package io.poolscope.it.measure;

import static io.poolscope.it.harness.Mode.ATTACH;
import static io.poolscope.it.harness.Mode.PREMAIN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import demo.attach.BusyPool;
import demo.load.DeepBacklog;
import demo.load.RareSlowTask;
import demo.load.SharedRunnable;
import demo.load.Timers;
import io.poolscope.it.harness.Case;
import io.poolscope.it.harness.Eventually;
import io.poolscope.it.harness.Host;
import io.poolscope.it.harness.Json;
import io.poolscope.it.harness.Jvm;
import io.poolscope.it.harness.Ledger;
import io.poolscope.it.harness.OnBuildJdk;
import io.poolscope.it.harness.OnEveryJdk;
import java.time.Duration;
import java.util.List;

/** Queue waits and run times agree with what the workloads measure for themselves. */
class TimingsIT {
  @OnEveryJdk(modes = {PREMAIN, ATTACH})
  void waitsHoldInABacklogOfAMillionDistinctTasks(Jvm jvm) {
    fillAndDrain(roomy(jvm), "distinct", false);
  }

  @OnEveryJdk(modes = {PREMAIN, ATTACH})
  void waitsHoldInABacklogOfOneRunnableAMillionTimes(Jvm jvm) {
    fillAndDrain(roomy(jvm), "same", true);
  }

  @OnEveryJdk
  void oneRunnableOnTwoPoolsHasTheWaitsOfEach(Jvm jvm) {
    Host host = roomy(jvm);
    Case shared = host.create(SharedRunnable.class, "early", "late");

    shared.call("queueAndDrain");

    for (String pool : List.of("early", "late")) {
      Ledger.allCompleted(1001).awaitIn(host, pool);
      awaitClose(host, pool, "queueWait", shared.call("queueWait", pool));
    }
  }

  @OnEveryJdk
  void aRareSlowTypeAmongMillionsOfFastTasksShowsItsOwnRunTime(Jvm jvm) {
    Host host = roomy(jvm);

    Json own = Json.parse(host.create(RareSlowTask.class, "rare").call("run"));

    Json pool =
        host.awaitPool(
            "rare",
            now ->
                assertThat(type(now, "RareSlowTask.report").count("runTime.samples"))
                    .isEqualTo(10));
    Json slow = type(pool, "RareSlowTask.report");
    Json fast = type(pool, "RareSlowTask.ping");
    assertThat(Ledger.of(slow)).isEqualTo(Ledger.allCompleted(10));
    assertThat(Ledger.of(fast)).isEqualTo(Ledger.allCompleted(2_000_000));
    assertThat(slow.number("runTime.p50Millis"))
        .isCloseTo(own.number("p50Millis"), withinPercentage(5));
    assertThat(fast.number("runTime.p50Millis")).isLessThan(1);
    assertThat(pool.number("runTime.p99Millis"))
        .as("the slow ones weigh no more than their number")
        .isLessThan(50);
  }

  @OnEveryJdk
  void aTimerWaitsFromWhenItIsDue(Jvm jvm) {
    Host host = jvm.launch().shared();
    Case timers = host.create(Timers.class, "timers");

    timers.call("schedule", 100, 3_600_000);
    timers.call("schedule", 1, 2000);

    Json pool =
        host.awaitPool("timers", now -> assertThat(now.count("queueWait.samples")).isEqualTo(1));
    assertThat(pool.number("queueWait.maxMillis")).isLessThan(1000);
    assertThat(pool.count("queue.size")).isEqualTo(100);
    assertThat(pool.count("queue.due")).isZero();
    host.assertQuiet("timers");
  }

  @OnBuildJdk
  void ratesAndHistoryFollowASteadyLoad(Jvm jvm) {
    Host host = jvm.launch().shared();
    Case busy = host.create(BusyPool.class, "steady");
    host.awaitTicks("steady", 2);
    long startNanos = System.nanoTime();
    long before = busy.count("completed");

    host.awaitTicks("steady", 11);

    double own = (busy.count("completed") - before) * 1e9 / (System.nanoTime() - startNanos);
    Json pool = host.pool("steady");
    busy.call("stop");
    assertThat(pool.number("perSecond.completed")).isCloseTo(own, withinPercentage(20));
    assertThat(pool.number("perSecond.submitted")).isCloseTo(own, withinPercentage(20));
    assertThat(pool.number("perSecond.rejected")).isZero();
  }

  private static Host roomy(Jvm jvm) {
    return jvm.launch().flags("-Xms384m", "-Xmx384m").shared();
  }

  private static void fillAndDrain(Host host, String name, boolean oneRunnable) {
    Case backlog = host.create(DeepBacklog.class, name);
    backlog.call("fill", oneRunnable);
    host.awaitTicks(name, 2);
    assertThat(host.pool(name).count("queue.size")).isEqualTo(1_000_000);

    String own = backlog.call("drain");

    Ledger.allCompleted(1_000_001).awaitIn(host, name);
    awaitClose(host, name, "queueWait", own);
  }

  static void awaitClose(Host host, String pool, String timing, String ownJson) {
    Json own = Json.parse(ownJson);
    Eventually.holds(
        Duration.ofSeconds(30),
        () -> {
          Json measured = host.get("/stats").only("pools", "name", pool).at(timing);
          assertThat(measured.count("samples"))
              .as("%s %s samples", pool, timing)
              .isGreaterThanOrEqualTo(300);
          for (String figure : List.of("meanMillis", "p50Millis", "p95Millis", "p99Millis")) {
            assertThat(measured.number(figure))
                .as("%s %s %s of %s against %s", pool, timing, figure, measured, own)
                .isCloseTo(own.number(figure), withinPercentage(5));
          }
        });
  }

  private static Json type(Json pool, String name) {
    return pool.only("taskTypes", "name", name);
  }
}
