package io.poolscope.it.failures;

import static io.poolscope.it.harness.Mode.ATTACH;
import static io.poolscope.it.harness.Mode.PREMAIN;
import static org.assertj.core.api.Assertions.assertThat;

import demo.Heap;
import demo.failures.BatchJob;
import demo.failures.Charge;
import demo.failures.FailedCharge;
import demo.failures.FailureStorm;
import io.poolscope.it.harness.Case;
import io.poolscope.it.harness.Eventually;
import io.poolscope.it.harness.Host;
import io.poolscope.it.harness.Json;
import io.poolscope.it.harness.Jvm;
import io.poolscope.it.harness.Ledger;
import io.poolscope.it.harness.OnBuildJdk;
import io.poolscope.it.harness.OnEveryJdk;
import java.util.List;
import org.junit.jupiter.api.Tag;

/** How a failure is shown and to whom, and what a storm of them costs. */
class FailuresIT {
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
  @Tag("soak")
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
