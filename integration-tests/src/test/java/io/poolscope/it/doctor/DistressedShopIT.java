package io.poolscope.it.doctor;

import static org.assertj.core.api.Assertions.assertThat;

import io.poolscope.it.harness.Eventually;
import io.poolscope.it.harness.Exit;
import io.poolscope.it.harness.Host;
import io.poolscope.it.harness.Jvm;
import io.poolscope.it.harness.OnBuildJdk;
import io.poolscope.it.harness.Project;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;

/** The doctor is called when a service is at its worst, and must not finish it off. */
@Order(1)
class DistressedShopIT {
  @OnBuildJdk
  @Tag("soak")
  void givesAVerdictOnAFullHeapUnderAFloodOfRejections(Jvm jvm) {
    Host shop =
        jvm.launch()
            .withoutAgent()
            .flags("-Xmx256m", "-XX:+ExitOnOutOfMemoryError")
            // The doctor passes no options, and other tests may hold the default port.
            .environment("POOLSCOPE_PORT", "0")
            .program(
                "-jar",
                Project.ROOT.resolve("test-apps/service/target/service.jar"),
                "--shop.rate=10",
                "--shop.faults=full-heap,rejection-flood")
            .readyWhen("^ready ")
            .longLived()
            .start();
    shop.process().awaitStderr("heap is 90% full");

    Exit doctor = jvm.poolscope("doctor", shop.pid(), "--json");

    assertThat(doctor.status()).as("%s", doctor).isEqualTo(1);
    assertThat(doctor.json().where("findings", "pool", "clicks"))
        .anySatisfy(finding -> assertThat(finding.text("rule")).isEqualTo("rejecting"));
    shop.awaitListening();
    long orders = completedOrders(shop);
    Eventually.holds(() -> assertThat(completedOrders(shop)).isGreaterThan(orders + 10));
    assertThat(shop.pool("clicks").count("tasks.rejected")).isGreaterThan(10_000);
    assertThat(shop.get("/stats").texts("agent.degraded")).isEmpty();
  }

  private static long completedOrders(Host shop) {
    return shop.pool("orderExecutor").count("tasks.completed");
  }
}
