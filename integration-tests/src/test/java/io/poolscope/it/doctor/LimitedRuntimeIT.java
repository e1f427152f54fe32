package io.poolscope.it.doctor;

import static org.assertj.core.api.Assertions.assertThat;

import demo.doctor.Contention;
import demo.doctor.Starvation;
import io.poolscope.it.harness.Host;
import io.poolscope.it.harness.Jvm;
import io.poolscope.it.harness.OnBuildJdk;

class LimitedRuntimeIT {
  @OnBuildJdk
  void runtimeWithoutManagementStillGivesCausesAndSaysWhatIsMissing(Jvm jvm) {
    jvm.expectDegraded("java.management");
    Host host = jvm.launch().flags("--limit-modules", "java.base,java.instrument").start();
    host.create(Contention.class).call("onMonitor", "monitor", 4);
    host.create(Starvation.class).call("children", "two", 2);

    host.awaitAlarm(
        "backlog",
        "monitor",
        finding -> {
          assertThat(finding.text("cause")).as("%s", finding).isEqualTo("lock");
          assertThat(finding.text("summary")).contains("blocked on a lock");
          assertThat(finding.text("evidence.frame"))
              .startsWith("demo.doctor.Contention.reserveStock");
        });
    host.awaitAlarm("starvation-deadlock", "two");
    assertThat(jvm.poolscope("doctor", host.url(), "--watch", "1s").stdout())
        .contains("What the doctor could not see", "no lock holders");
  }
}
