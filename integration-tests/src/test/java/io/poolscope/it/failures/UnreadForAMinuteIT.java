package io.poolscope.it.failures;

import static org.assertj.core.api.Assertions.assertThat;

import demo.failures.BatchJob;
import io.poolscope.it.harness.Case;
import io.poolscope.it.harness.Eventually;
import io.poolscope.it.harness.Host;
import io.poolscope.it.harness.Jvm;
import io.poolscope.it.harness.OnBuildJdk;
import java.time.Duration;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;

/** A future that the application keeps counts as swallowed after a minute, until it is read. */
@Order(1) // It mostly waits, so it starts first.
class UnreadForAMinuteIT {
  @OnBuildJdk
  @Tag("soak")
  void warnsAfterAMinuteAndTakesItBackOnALateRead(Jvm jvm) {
    Host host = jvm.launch().start();
    long start = System.nanoTime();
    Case batch = host.create(BatchJob.class, "batch");

    Eventually.holds(Duration.ofMinutes(2), () -> assertThat(host.alarms("batch")).isNotEmpty());
    assertThat(Duration.ofNanos(System.nanoTime() - start)).isGreaterThan(Duration.ofSeconds(58));
    String id = host.awaitAlarm("swallowed-exception", "batch").text("id");
    batch.call("read");

    host.await("/findings", now -> assertThat(now.where("findings", "pool", "batch")).isEmpty());
    assertThat(host.get("/findings?all=true").only("findings", "id", id).isNull("resolved"))
        .isFalse();
    assertThat(host.get("/failures").only("failures", "pool", "batch").count("swallowed")).isZero();
  }
}
