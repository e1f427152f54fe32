package io.poolscope.it.failures;

import static io.poolscope.it.harness.Mode.ATTACH;
import static io.poolscope.it.harness.Mode.PREMAIN;
import static org.assertj.core.api.Assertions.assertThat;

import demo.Heap;
import demo.failures.BatchJob;
import demo.failures.Charge;
import demo.failures.Discarding;
import demo.failures.FailedCharge;
import demo.failures.FailureStorm;
import demo.failures.Heartbeat;
import io.poolscope.it.harness.Case;
import io.poolscope.it.harness.Eventually;
import io.poolscope.it.harness.Host;
import io.poolscope.it.harness.Json;
import io.poolscope.it.harness.Jvm;
import io.poolscope.it.harness.Ledger;
import io.poolscope.it.harness.OnBuildJdk;
import io.poolscope.it.harness.OnEveryJdk;
import java.util.ArrayList;
import java.util.List;

/** Failures that nobody sees are reported, and those that the application handles are not. */
class FailuresIT {
  @OnEveryJdk(modes = {PREMAIN, ATTACH})
  void reportsAFailureWhoseFutureIsCollectedUnread(Jvm jvm) {
    Host host = jvm.launch().shared();
    for (FailedCharge.Swallowing way : FailedCharge.Swallowing.values()) {
      host.create(
              FailedCharge.class, "lost-" + way, way == FailedCharge.Swallowing.SCHEDULER_EXECUTE)
          .call("swallow", way);
    }
    host.create(Heap.class).call("collect");

    for (FailedCharge.Swallowing way : FailedCharge.Swallowing.values()) {
      String pool = "lost-" + way;
      assertThat(host.awaitAlarm("swallowed-exception", pool).text("summary"))
          .contains("IllegalStateException", "Charge.java:");
      Json failure = host.get("/failures").only("failures", "pool", pool);
      assertThat(failure.text("task")).as(pool).isEqualTo("Charge");
      assertThat(failure.text("exception")).as(pool).isEqualTo("java.lang.IllegalStateException");
      assertThat(failure.count("count")).as(pool).isEqualTo(1);
      assertThat(failure.count("swallowed")).as(pool).isEqualTo(1);
      new Ledger(1, 1, 1, 0, 0).awaitIn(host, pool);
    }
  }

  @OnEveryJdk(modes = {PREMAIN, ATTACH})
  void countsButDoesNotReportAFailureThatTheApplicationHandles(Jvm jvm) {
    Host host = jvm.launch().shared();
    List<String> pools = new ArrayList<>();
    for (FailedCharge.Handling way : FailedCharge.Handling.values()) {
      pools.add("seen-" + way);
      host.create(FailedCharge.class, "seen-" + way, false).call("handle", way);
    }
    host.create(FailedCharge.class, "cancelled", false).call("cancelWhileRunning");
    host.create(Heap.class).call("collect");

    host.assertQuiet("cancelled", pools.toArray(String[]::new));

    Json failures = host.get("/failures");
    for (String pool : pools) {
      assertThat(failures.only("failures", "pool", pool).count("count")).as(pool).isEqualTo(1);
      assertThat(failures.only("failures", "pool", pool).count("swallowed")).as(pool).isZero();
      assertThat(host.get("/findings").where("findings", "pool", pool)).isEmpty();
      assertThat(host.pool(pool).count("tasks.failed")).as(pool).isEqualTo(1);
    }
    assertThat(failures.where("failures", "pool", "cancelled")).isEmpty();
  }

  @OnEveryJdk(modes = {PREMAIN, ATTACH})
  void showsAnUnreadFailureAsInfoUntilItIsRead(Jvm jvm) {
    Host host = jvm.launch().shared();
    Case batch = host.create(BatchJob.class, "batch");

    host.await(
        "/findings",
        all ->
            assertThat(all.only("findings", "pool", "batch").text("severity")).isEqualTo("info"));
    assertThat(batch.call("read")).contains(Charge.MESSAGE);

    host.await("/findings", all -> assertThat(all.where("findings", "pool", "batch")).isEmpty());
  }

  @OnEveryJdk(modes = {PREMAIN, ATTACH})
  void reportsAPeriodicTaskThatAnExceptionEndedAndNoOther(Jvm jvm) {
    Host host = jvm.launch().shared();
    for (Heartbeat.Fate fate : Heartbeat.Fate.values()) {
      host.create(Heartbeat.class, fate, fate).call("start");
    }

    Json died = host.awaitAlarm("periodic-task-died", "THROWS");
    host.create(Heap.class).call("collect");
    host.assertQuiet("CATCHES", "IS_CANCELLED");

    assertThat(died.text("summary"))
        .contains("Heartbeat", "IllegalStateException", "Heartbeat.java:");
    assertThat(host.alarms("THROWS"))
        .map(alarm -> alarm.text("id"))
        .as("it stays, and alone")
        .containsExactly(died.text("id"));
    new Ledger(3, 3, 1, 0, 0).awaitIn(host, "THROWS");
  }

  @OnEveryJdk(modes = {PREMAIN, ATTACH})
  void namesTheFutureThatADiscardPolicyDropped(Jvm jvm) {
    Host host = jvm.launch().shared();
    host.create(Discarding.class, "no-future", false).call("overflow", false);
    host.create(Discarding.class, "no-old-future", true).call("overflow", false);
    host.create(Discarding.class, "discard", false).call("overflow", true);
    host.create(Discarding.class, "oldest", true).call("overflow", true);

    assertThat(host.awaitAlarm("dropped-future", "discard").text("summary"))
        .contains("Discarding.newTask");
    assertThat(host.awaitAlarm("dropped-future", "oldest").text("summary"))
        .contains("Discarding.oldTask");

    assertThat(host.get("/findings").where("findings", "rule", "dropped-future"))
        .map(finding -> finding.text("pool"))
        .containsExactlyInAnyOrder("discard", "oldest");
    new Ledger(3, 2, 0, 1, 0).awaitIn(host, "discard");
    new Ledger(4, 2, 0, 1, 1).awaitIn(host, "oldest");
  }

  @OnBuildJdk
  void logsTheFirstSwallowedFailureAndShowsMessagesOnlyToATokensHolder(Jvm jvm) {
    Host host = jvm.launch().start();
    Case charge = host.create(FailedCharge.class, "charges", false);
    for (int i = 0; i < 5; i++) {
      charge.call("swallow", FailedCharge.Swallowing.SUBMIT);
    }
    new Ledger(5, 5, 5, 0, 0).awaitIn(host, "charges");
    host.create(Heap.class).call("collect");
    host.awaitAlarm("swallowed-exception", "charges");

    Json failure = host.getWithToken("/failures").only("failures", "pool", "charges");
    assertThat(failure.text("message")).isEqualTo(Charge.MESSAGE);
    assertThat(failure.text("stack"))
        .contains(
            "demo.failures.Charge.run", "Caused by: java.io.IOException: the gateway said no");
    assertThat(failure.text("submittedAt")).contains("FailedCharge.swallow");
    for (String route :
        List.of("/failures", "/findings?all=true", "/stats", "/pools/charges", "/")) {
      assertThat(host.text(route)).as(route).doesNotContain("4111-1111", "the gateway said no");
    }
    assertThat(jvm.poolscope("failures", host.pid()).succeeded().stdout())
        .contains("charges", Charge.MESSAGE);
    host.process().awaitStderr("at demo.failures.Charge.run");
    assertThat(host.exit().stderr()).containsOnlyOnce("Caused by: java.io.IOException");
  }

  @OnBuildJdk
  void aMillionDifferentMessagesLeaveMemoryFlatAndTheCountsRight(Jvm jvm) {
    Host host = jvm.launch().flags("-Xmx48m", "-XX:+ExitOnOutOfMemoryError").start();
    Case storm = host.create(FailureStorm.class, "storm");
    Case heap = host.create(Heap.class);

    storm.call("run", 200_000);
    awaitSwallowed(host, heap, 200_000);
    long early = heap.count("collect");
    storm.call("run", 800_000);
    awaitSwallowed(host, heap, 1_000_000);

    assertThat(heap.count("collect") - early).as("bytes gained").isLessThan(2L << 20);
    new Ledger(1_000_000, 1_000_000, 1_000_000, 0, 0).awaitIn(host, "storm");
    assertThat(host.process().stderr().lines().count()).as("lines logged").isLessThan(50);
  }

  private static void awaitSwallowed(Host host, Case heap, long failures) {
    Eventually.holds(
        () -> {
          heap.call("collect");
          Json group = host.get("/failures").only("failures", "pool", "storm");
          assertThat(group.count("count")).isEqualTo(failures);
          assertThat(group.count("swallowed")).isEqualTo(failures);
        });
  }
}
