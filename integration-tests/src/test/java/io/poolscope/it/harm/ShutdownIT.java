package io.poolscope.it.harm;

import static io.poolscope.it.harness.Mode.ATTACH;
import static io.poolscope.it.harness.Mode.PREMAIN;
import static org.assertj.core.api.Assertions.assertThat;

import demo.harm.ShutdownHooks;
import io.poolscope.it.harness.Case;
import io.poolscope.it.harness.Eventually;
import io.poolscope.it.harness.Exit;
import io.poolscope.it.harness.Host;
import io.poolscope.it.harness.Json;
import io.poolscope.it.harness.Jvm;
import io.poolscope.it.harness.Ledger;
import io.poolscope.it.harness.OnBuildJdk;
import io.poolscope.it.harness.OnEveryJdk;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** The agent answers while the application's shutdown hooks run, and judges after them. */
class ShutdownIT {
  @OnEveryJdk(modes = {PREMAIN, ATTACH})
  void theVerdictAtExitComesAfterTheHooks(Jvm jvm) throws IOException {
    Path file = jvm.folder().resolve("report.json");
    Host host = jvm.launch().option("report", file).start();
    Case hooks = host.create(ShutdownHooks.class);
    hooks.call("readFailureLate", "read-late");
    hooks.call("drainIntoFailure", "drained");

    Exit exit = host.exit().succeeded();

    Json report = Json.parse(Files.readString(file));
    assertThat(exit.stdout()).contains("read java.lang.IllegalStateException");
    assertThat(exit.stderr()).contains("failed in pool drained").doesNotContain("read-late");
    assertThat(report.where("findings", "rule", "swallowed-exception"))
        .map(finding -> finding.text("pool"))
        .containsExactly("drained");
    assertThat(Ledger.of(report.only("pools", "name", "drained")))
        .isEqualTo(new Ledger(2, 2, 1, 0, 0));
    assertThat(report.texts("blindSpots")).isEmpty();
  }

  @OnBuildJdk(modes = {PREMAIN, ATTACH})
  void aHookThatHangsIsDiagnosedAndAReportOutlivesTheKill(Jvm jvm) throws IOException {
    Path file = jvm.folder().resolve("report.json");
    Host host = jvm.launch().option("report", file).start();
    host.create(ShutdownHooks.class).call("waitForEver", "endless");
    host.process().terminate();
    host.process().awaitStdout("draining");

    host.awaitAlarm("shutdown-stuck", "endless");
    assertThat(jvm.poolscope("doctor", host.pid(), "--watch", "1s").stdout())
        .contains("shutdown-stuck");
    Eventually.holds(() -> assertThat(file).content().contains("shutdown-stuck"));
    host.process().close();

    Json report = Json.parse(Files.readString(file));
    assertThat(report.only("findings", "rule", "shutdown-stuck").text("pool")).isEqualTo("endless");
    assertThat(report.texts("blindSpots"))
        .anyMatch(spot -> spot.contains("shutdown hooks were still running"));
  }
}
