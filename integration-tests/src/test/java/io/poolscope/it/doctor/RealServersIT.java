package io.poolscope.it.doctor;

import static org.assertj.core.api.Assertions.assertThat;

import io.poolscope.it.harness.Exit;
import io.poolscope.it.harness.Findings;
import io.poolscope.it.harness.Host;
import io.poolscope.it.harness.Jvm;
import io.poolscope.it.harness.OnBuildJdk;
import io.poolscope.it.harness.Project;
import java.nio.file.Path;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;

/**
 * Real servers, which nearly all run on threads of their own: healthy under light load, and then
 * with one fault.
 */
@Order(1)
@Tag("soak")
class RealServersIT {
  @OnBuildJdk
  void kafka(Jvm jvm) {
    examine(jvm, "KafkaShop", "order-consumer", "KafkaShop.process(");
  }

  @OnBuildJdk
  void activeMq(Jvm jvm) {
    examine(jvm, "ActiveMqShop", "ActiveMQ-Transport", "ActiveMqShop$Audit.send(");
  }

  @OnBuildJdk
  void zooKeeper(Jvm jvm) {
    examine(jvm, "ZooKeeperShop", "main-EventThread", "ZooKeeperShop.process(");
  }

  private static void examine(Jvm jvm, String program, String group, String line) {
    Path built = Project.ROOT.resolve("test-apps/servers/target");
    Host host =
        jvm.launch()
            .flags("-Xmx400m")
            .classPath(built.resolve("classes"), built.resolve("lib/*"))
            .program("demo.servers." + program)
            .environment("POOLSCOPE_PORT", "0")
            .longLived()
            .start();

    host.await(
        "/stats",
        stats ->
            assertThat(stats.only("threadGroups", "name", group).count("threads.size"))
                .isPositive());
    host.assertQuiet(group);
    assertThat(jvm.poolscope("doctor", host.pid(), "--watch", "3s").succeeded().stdout())
        .startsWith("Healthy");
    assertThat(Findings.everIn(host).alarms()).isEmpty();

    // The doctor that comes now knows nothing of the healthy past.
    host.detach();
    host.process().send("fault");
    host.process().awaitStdout("^hanging$");
    Exit doctor = jvm.poolscope("doctor", host.pid(), "--json");
    assertThat(doctor.status()).as("%s", doctor).isEqualTo(1);
    assertThat(new Findings(doctor.json()).openAlarms(group))
        .as("%s", doctor)
        .anySatisfy(
            alarm -> {
              assertThat(alarm.text("cause")).isEqualTo("remote-call");
              assertThat(alarm.text("summary")).contains(line);
            });
  }
}
