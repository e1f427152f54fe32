package io.poolscope.it.failures;

import static org.assertj.core.api.Assertions.assertThat;

import demo.names.NamedJobs;
import io.poolscope.it.harness.Host;
import io.poolscope.it.harness.Json;
import io.poolscope.it.harness.Jvm;
import io.poolscope.it.harness.Launch;
import io.poolscope.it.harness.OnBuildJdk;
import io.poolscope.it.harness.OnEveryJdk;
import io.poolscope.it.harness.Project;
import java.time.Instant;
import java.util.List;

/** The agent's log beside an exception whose message tries to forge entries. */
class LogFormatIT {
  private static List<String> logOf(Launch launch) {
    Host host = launch.flagsAfterAgent("-javaagent:" + Project.JAR + "=log=off").start();
    host.create(NamedJobs.class, "jobs").call("run", "bad", 1);
    return host.exit().succeeded().stderr().lines().toList();
  }

  @OnEveryJdk
  void eachLineOfJsonIsOneEntry(Jvm jvm) {
    Instant start = Instant.now().minusSeconds(1);

    List<Json> entries =
        logOf(jvm.launch().option("log-format", "json")).stream().map(Json::parse).toList();

    assertThat(entries)
        .map(
            entry ->
                entry.node().get("log.level").asText()
                    + " "
                    + entry.text("message").substring(0, 12))
        .containsExactly("WARN The agent is", "INFO listening on", "WARN swallowed ex");
    assertThat(entries)
        .allSatisfy(
            entry ->
                assertThat(Instant.parse(entry.text("@timestamp")))
                    .isBetween(start, Instant.now()));
    assertThat(entries.get(2).text("message"))
        .contains("forged\n2026", "\n\tat demo.names.NamedJobs");
  }

  @OnBuildJdk
  void inTextOnlyAnEntryBeginsAtTheMargin(Jvm jvm) {
    List<String> lines = logOf(jvm.launch());

    assertThat(lines).anyMatch(line -> line.contains("all is well"));
    assertThat(lines)
        .filteredOn(line -> !line.startsWith("  "))
        .hasSize(3)
        .allMatch(
            line ->
                line.matches(
                    "\\d{4}-[\\d-]+T[\\d:.]+Z (INFO|WARN) \\[poolscope] (The agent|listening|swallowed).*"));
  }
}
