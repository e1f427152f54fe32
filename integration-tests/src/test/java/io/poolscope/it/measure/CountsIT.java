package io.poolscope.it.measure;

import static io.poolscope.it.harness.Mode.ATTACH;
import static io.poolscope.it.harness.Mode.PREMAIN;
import static org.assertj.core.api.Assertions.assertThat;

import demo.load.Departures;
import demo.load.Flood;
import demo.load.GrowingPool;
import demo.load.PlainTasks;
import demo.load.QueueKind;
import demo.load.ShortBurst;
import io.poolscope.it.harness.Case;
import io.poolscope.it.harness.Eventually;
import io.poolscope.it.harness.FullSpeed;
import io.poolscope.it.harness.Host;
import io.poolscope.it.harness.Json;
import io.poolscope.it.harness.Jvm;
import io.poolscope.it.harness.Launch;
import io.poolscope.it.harness.Ledger;
import io.poolscope.it.harness.OnBuildJdk;
import io.poolscope.it.harness.OnEveryJdk;
import io.poolscope.it.harness.OnJdk;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

/** Counts are exact. */
class CountsIT {
  private static final int MILLION = 1_000_000;

  @OnEveryJdk(modes = {PREMAIN, ATTACH})
  void countsAMillionTasksFromFourThreadsOnEachQueue(Jvm jvm) {
    assertExactUnderFloods(jvm, jvm.launch());
  }

  @OnEveryJdk
  void countsAsExactlyUnderC2AndG1(Jvm jvm) {
    assertExactUnderFloods(jvm, jvm.launch().optimizing(FullSpeed.G1));
  }

  @OnJdk(
      value = {17, 25},
      modes = ATTACH)
  void countsAsExactlyUnderC2AndZgc(Jvm jvm) {
    assertExactUnderFloods(jvm, jvm.launch().optimizing(FullSpeed.ZGC));
  }

  private static void assertExactUnderFloods(Jvm jvm, Launch launch) {
    Host host = launch.attachLate().start();
    Map<String, Case> floods = new LinkedHashMap<>();
    for (QueueKind kind : QueueKind.values()) {
      floods.put(kind.name(), host.create(Flood.class, kind, kind));
    }
    host.attachIfAbsent();

    floods.forEach(
        (name, flood) -> {
          long ran = flood.count("run", MILLION);
          Ledger expected = new Ledger(MILLION, ran, 0, MILLION - ran, 0);
          Json pool = expected.awaitIn(host, name);
          assertThat(pool.count("tasks.unaccounted")).as(name).isZero();
          assertThat(pool.list("taskTypes")).map(Ledger::of).as(name).containsExactly(expected);
          assertThat(pool.text("kind"))
              .isEqualTo(name.equals("SCHEDULED") ? "scheduled" : "thread-pool");
        });
    assertThat(host.get("/stats").text("agent.mode")).isEqualTo(jvm.mode().toString());
    assertThat(host.get("/stats").list("agent.degraded")).isEmpty();
    assertThat(host.get("/health").text("status")).isEqualTo("ok");
  }

  @OnEveryJdk
  void countsTasksThatLeaveUnrunAndKeepsNothingOfThem(Jvm jvm) {
    Host host = jvm.launch().shared();
    for (Departures.Way way : Departures.Way.values()) {
      int tasks = way == Departures.Way.CANCEL_TIMER ? 100_000 : 10_000;
      Case departures = host.create(Departures.class, way, way);
      departures.call("run", tasks);

      long rejected = way == Departures.Way.REJECT ? tasks : 0;
      long unseen = way == Departures.Way.CLEAR || way == Departures.Way.DRAIN ? tasks : 0;
      new Ledger(tasks + 1, 1, 0, rejected, tasks - rejected - unseen).awaitIn(host, way.name());
      host.awaitPool(
          way.name(),
          pool ->
              assertThat(Math.abs(pool.count("tasks.unaccounted")))
                  .as("%s unaccounted", way)
                  .isEqualTo(unseen));
      Eventually.holds(
          () -> assertThat(departures.count("stillHeld")).as("held after %s", way).isZero());
    }
  }

  @OnEveryJdk
  void keepsTheRejectionsAndThePeakOfABurstBetweenTwoSamples(Jvm jvm) {
    Host host = jvm.launch().shared();

    assertThat(host.create(ShortBurst.class, "burst").count("burst")).isEqualTo(16);

    new Ledger(20, 4, 0, 16, 0).awaitIn(host, "burst");
    Json pool = host.awaitPool("burst", now -> assertThat(now.count("threads.ended")).isEqualTo(4));
    assertThat(pool.count("threads.size")).isZero();
    assertThat(pool.count("threads.largest")).isEqualTo(4);
    assertThat(pool.count("threads.started")).isEqualTo(4);
  }

  @OnEveryJdk
  void showsSettingsThreadsAndHowTasksCameIn(Jvm jvm) {
    Host host = jvm.launch().shared();
    host.create(GrowingPool.class, "full").call("submit", 8);

    Json pool = host.awaitPool("full", now -> assertThat(now.count("threads.active")).isEqualTo(4));

    assertThat(pool.at("settings"))
        .isEqualTo(
            Json.parse(
                """
                {"core": 2, "max": 4, "queueCapacity": 3, "keepAliveMillis": 30000,
                 "allowCoreTimeout": false, "rejection": "discard"}"""));
    assertThat(Ledger.of(pool)).isEqualTo(new Ledger(8, 0, 0, 1, 0));
    assertThat(pool.at("admissions"))
        .isEqualTo(Json.parse("{\"coreWorker\": 2, \"queue\": 3, \"extraWorker\": 2}"));
    assertThat(pool.text("queue.type")).isEqualTo("ArrayBlockingQueue");
    assertThat(pool.count("queue.size")).isEqualTo(3);
    assertThat(pool.count("threads.ceiling")).isEqualTo(4);
    assertThat(pool.number("threads.activity")).isEqualTo(1.0);
    assertThat(pool.isNull("runTime.p50Millis")).as("no run has ended").isTrue();
    host.awaitPool(
        "full",
        now ->
            assertThat(now.list("workers"))
                .hasSize(4)
                .allSatisfy(
                    worker -> {
                      assertThat(worker.text("task")).isEqualTo("GrowingPool.submit");
                      assertThat(worker.text("state")).isEqualTo("WAITING");
                      assertThat(worker.count("runningMillis")).isPositive();
                    }));
  }

  @OnEveryJdk
  void followsTheRunStateAndAnswersWhileThePoolHoldsItsMainLock(Jvm jvm) {
    Host host = jvm.launch().shared();
    Case pool = host.create(GrowingPool.class, "ending");

    pool.call("submit", 3);
    awaitState(host, "RUNNING");
    pool.call("shutdown");
    awaitState(host, "SHUTDOWN");
    pool.call("shutdownNow");
    awaitState(host, "STOP");
    pool.call("releaseTasks");
    awaitState(host, "TIDYING");
    host.create(PlainTasks.class, "bystander").call("run", 1);
    host.awaitTicks("bystander", 2);
    pool.call("releaseTerminated");
    awaitState(host, "TERMINATED");

    new Ledger(3, 2, 0, 0, 1).awaitIn(host, "ending");
  }

  @OnBuildJdk
  void twoReadersChangeNothingForEachOther(Jvm jvm) {
    Host host = jvm.launch().shared();
    host.create(PlainTasks.class, "read").call("run", 100);
    Json first =
        host.awaitPool("read", now -> assertThat(now.count("runTime.samples")).isEqualTo(100));
    Runnable reader =
        () -> {
          for (int i = 0; i < 25; i++) {
            Json pool = host.get("/stats").only("pools", "name", "read");
            assertThat(pool.at("tasks")).isEqualTo(first.at("tasks"));
            assertThat(pool.count("runTime.samples")).isEqualTo(100);
            assertThat(host.pool("read").at("runTime")).isEqualTo(first.at("runTime"));
          }
        };

    CompletableFuture<Void> other =
        CompletableFuture.runAsync(reader, task -> new Thread(task).start());
    reader.run();
    other.join();
  }

  private static void awaitState(Host host, String state) {
    host.await(
        "/stats",
        stats -> assertThat(stats.only("pools", "name", "ending").text("state")).isEqualTo(state));
  }
}
