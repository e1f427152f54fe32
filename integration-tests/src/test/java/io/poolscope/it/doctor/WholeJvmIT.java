package io.poolscope.it.doctor;

import static io.poolscope.it.harness.Mode.ATTACH;
import static io.poolscope.it.harness.Mode.PREMAIN;
import static org.assertj.core.api.Assertions.assertThat;

import demo.threads.WholeJvm;
import io.poolscope.it.harness.Case;
import io.poolscope.it.harness.Findings;
import io.poolscope.it.harness.Host;
import io.poolscope.it.harness.Json;
import io.poolscope.it.harness.Jvm;
import io.poolscope.it.harness.NeedsTheCores;
import io.poolscope.it.harness.OnBuildJdk;

/** Loads that fill the machine. */
@NeedsTheCores
class WholeJvmIT {
  @OnBuildJdk(modes = {PREMAIN, ATTACH})
  void fullCollectionsAreNamedFirstAndNobodyIsToldToAddThreads(Jvm jvm) {
    Host host = jvm.launch().attachLate().start();
    host.create(WholeJvm.class).call("thrash", "orders");
    host.attachIfAbsent();

    Json findings =
        host.await(
            "/findings",
            all ->
                assertThat(new Findings(all).openAlarm("gc-pressure", "~jvm").text("severity"))
                    .isEqualTo("critical"));
    assertThat(findings.list("findings").get(0).text("rule")).isEqualTo("gc-pressure");
    assertThat(new Findings(findings).alarms())
        .allSatisfy(
            alarm -> {
              assertThat(alarm.text("cause")).isEqualTo("gc");
              assertThat(alarm.text("advice")).startsWith("More threads will not help");
            });
  }

  @OnBuildJdk
  void seventyPercentOfTheCpuIsHealthyAndAllOfItUnclear(Jvm jvm) {
    Host host = jvm.launch().flags("-XX:ActiveProcessorCount=2").withoutAgent().start();
    Case load = host.create(WholeJvm.class);
    load.call("compute", "render", 70);
    assertThat(jvm.poolscope("doctor", host.pid()).succeeded().stdout()).startsWith("Healthy");

    load.call("compute", "encode", 100);
    host.awaitListening();
    host.await(
        "/findings",
        all ->
            assertThat(all.texts("unclear"))
                .anyMatch(sentence -> sentence.contains("WholeJvm.render(")));
    assertThat(Findings.everIn(host).alarms()).isEmpty();
  }
}
