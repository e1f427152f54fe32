package io.poolscope.it.failures;

import static io.poolscope.it.harness.Mode.ATTACH;
import static io.poolscope.it.harness.Mode.PREMAIN;
import static org.assertj.core.api.Assertions.assertThat;

import demo.failures.BatchJob;
import demo.leaks.ForgottenUser;
import io.poolscope.it.harness.Exit;
import io.poolscope.it.harness.Host;
import io.poolscope.it.harness.Jvm;
import io.poolscope.it.harness.OnBuildJdk;
import io.poolscope.it.harness.OnEveryJdk;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;

/** A report written at exit lets a build fail on what the program swallowed. */
class ReportIT {
  @OnEveryJdk(modes = {PREMAIN, ATTACH})
  void checkFailsOnAFailureThatIsUnreadAtExit(Jvm jvm) {
    Host host = jvm.launch().option("report", jvm.folder().resolve("report-%p.json")).start();
    host.create(BatchJob.class, "batch");
    host.exit().succeeded();

    Exit check = jvm.poolscope("check", "report-" + host.pid() + ".json");

    assertThat(check.status()).as("%s", check).isEqualTo(1);
    assertThat(check.stdout()).contains("swallowed-exception", "batch", "Charge.java:");
  }

  @OnBuildJdk
  void checkJudgesSeveralReportsByTheSeverityAskedFor(Jvm jvm) {
    Host healthy = jvm.launch().option("report", "healthy.json").start();
    healthy.create(BatchJob.class, "batch").call("read");
    healthy.exit().succeeded();
    Host leaking = jvm.launch().option("report", "leaking.json").option("port", "off").start();
    leaking.create(ForgottenUser.class, "users").call("leak");
    leaking.exit().succeeded();

    Exit both = jvm.poolscope("check", "healthy.json", "leaking.json");

    assertThat(both.status()).as("%s", both).isEqualTo(1);
    assertThat(both.stdout())
        .contains("demo.leaks.UserContext.CURRENT")
        .doesNotContain("swallowed-exception");
    jvm.poolscope("check", "healthy.json").succeeded();
    jvm.poolscope("check", "leaking.json", "--fail-on", "critical").succeeded();
  }

  @OnBuildJdk
  void checkGivesNoAllClearForAReportThatIsMissingOrCutShort(Jvm jvm) throws IOException {
    Files.writeString(jvm.folder().resolve("cut.json"), "{\"schema\": 1, \"findings\": [");

    for (String file : List.of("missing.json", "cut.json")) {
      Exit check = jvm.poolscope("check", file);
      assertThat(check.status()).as("%s", check).isEqualTo(2);
      assertThat(check.stderr()).contains(file);
    }
  }
}
