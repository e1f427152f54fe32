package io.poolscope.it.builds;

import static org.assertj.core.api.Assertions.assertThat;

import demo.failures.BatchJob;
import io.poolscope.it.harness.Exit;
import io.poolscope.it.harness.Host;
import io.poolscope.it.harness.Json;
import io.poolscope.it.harness.Jvm;
import io.poolscope.it.harness.Launch;
import io.poolscope.it.harness.OnBuildJdk;
import io.poolscope.it.harness.OnEveryJdk;
import java.io.IOException;
import java.util.List;

/** Findings name the tests behind them, under each real framework. */
class NamedTestsIT {
  private static final String JUNIT = "junit-platform-console-standalone";
  private static final String CONSOLE = "org.junit.platform.console.ConsoleLauncher";

  /** The suite must be green. */
  private static Json check(Jvm jvm, List<String> libraries, Object... program) {
    Launch launch =
        jvm.launch()
            .option("port", "off")
            .option("report", "reports/%p.json")
            .libraries(libraries.toArray(String[]::new));
    jvm.run(launch.program(program).command()).succeeded();
    Exit check = jvm.poolscope("check", "reports", "--json");
    assertThat(check.status()).as("%s", check).isEqualTo(1);
    assertThat(check.stderr()).as("what was degraded").isEmpty();
    return check.json();
  }

  /** For each finding its exception, or else its rule, and the methods of its tests. */
  private static List<String> culprits(Json result, String suite) {
    return result.list("findings").stream()
        .map(
            finding ->
                finding.text("severity")
                    + " "
                    + finding
                        .node()
                        .at("/evidence/exception")
                        .asText(finding.text("rule"))
                        .replaceAll(".*\\.", "")
                    + " "
                    + finding
                        .at("tests")
                        .toString()
                        .replace("demo.suites." + suite + ".", "")
                        .replace("\"", ""))
        .toList();
  }

  private static void assertNamed(Jvm jvm, Json result, String suite) {
    assertThat(culprits(result, suite))
        .containsExactlyInAnyOrder(
            "warning IllegalStateException [swallows]",
            "warning ArithmeticException [handsOn]",
            "warning UnsupportedOperationException [hasTimeout]",
            "warning ArrayStoreException null");
    assertThat(jvm.poolscope("check", "reports").stdout())
        .contains("Message: lost", "Tests: demo.suites." + suite + ".swallows")
        .doesNotContain("expected");
  }

  @OnEveryJdk
  void junit5AndFromJava21Junit6(Jvm jvm) {
    String parallel = "--config=junit.jupiter.execution.parallel.";
    Json result =
        check(
            jvm,
            List.of(jvm.jdk().release() >= 21 ? "junit-6" : JUNIT),
            CONSOLE,
            "execute",
            "--select-class=demo.suites.JupiterSuite",
            parallel + "enabled=true",
            parallel + "mode.default=concurrent",
            parallel + "config.strategy=fixed",
            parallel + "config.fixed.parallelism=4");
    assertNamed(jvm, result, "JupiterSuite");
  }

  @OnEveryJdk
  void junit4(Jvm jvm) {
    assertNamed(jvm, check(jvm, List.of(JUNIT), "demo.suites.Junit4Suite"), "Junit4Suite");
  }

  @OnEveryJdk
  void testNgInAVersionOfItsTime(Jvm jvm) {
    int release = jvm.jdk().release();
    String version = release == 8 ? "testng-6" : release <= 17 ? "testng" : "testng-7.12";
    Json result =
        check(
            jvm,
            List.of(version, "jcommander", "slf4j-api"),
            "org.testng.TestNG",
            "-usedefaultlisteners",
            "false",
            "-parallel",
            "methods",
            "-testclass",
            "demo.suites.TestNgSuite");
    assertNamed(jvm, result, "TestNgSuite");
  }

  @OnEveryJdk
  void whatASuiteLeavesBehindIsSaid(Jvm jvm) {
    Json result =
        check(jvm, List.of(JUNIT), CONSOLE, "execute", "--select-class=demo.suites.UntidySuite");

    assertThat(culprits(result, "UntidySuite"))
        .containsExactlyInAnyOrder(
            "warning AssertionFailedError [assertsOnAWorker]",
            "warning AssertionError [assertsOnAThread]",
            // The dispatcher's own test is over, and whose event this was cannot be known.
            "warning ArrayStoreException null",
            "warning threadlocal-leak [leavesItsUser]",
            "warning dropped-future [submitsWhatIsDropped]",
            "critical NoSuchElementException [schedulesWhatDies]",
            "info rejecting [submitsWhatIsDropped]",
            "info stuck-task [startsADispatcher]",
            "info pool-leak [forgetsItsPools]");
    assertThat(result.only("findings", "pool", "asserting").text("evidence.thrownAt"))
        .startsWith("demo.suites.UntidySuite.lambda$assertsOnAWorker");
    assertThat(result.only("findings", "rule", "pool-leak").text("summary")).contains("15 pools");
  }

  @OnBuildJdk
  void aProgramWithNoTestsNamesNoneAndCountsWhatIsIgnored(Jvm jvm) throws IOException {
    jvm.write("ignore.yaml", "ignore: [{rule: swallowed-exception, match: quiet}]");
    Host host = jvm.launch().option("config", "ignore.yaml").option("report", "exit.json").start();
    host.create(BatchJob.class, "loud");
    host.create(BatchJob.class, "quiet");

    host.exit().succeeded();
    Json result = jvm.poolscope("check", "exit.json", "--json").json();
    assertThat(result.only("findings", "rule", "swallowed-exception").isNull("tests")).isTrue();
    assertThat(result.count("ignored")).isOne();
  }
}
