package io.poolscope.it.harm;

import static io.poolscope.it.harness.Mode.ATTACH;
import static io.poolscope.it.harness.Mode.PREMAIN;
import static org.assertj.core.api.Assertions.assertThat;

import demo.harm.Saboteur;
import demo.harm.TracedTasks;
import demo.load.PlainTasks;
import io.poolscope.it.harness.Exit;
import io.poolscope.it.harness.Host;
import io.poolscope.it.harness.Json;
import io.poolscope.it.harness.Jvm;
import io.poolscope.it.harness.Launch;
import io.poolscope.it.harness.Ledger;
import io.poolscope.it.harness.OnBuildJdk;
import io.poolscope.it.harness.OtherAgent;
import io.poolscope.it.harness.Project;
import java.io.IOException;
import org.junit.jupiter.api.Tag;

/** Poolscope beside other agents, itself among them. */
class OtherAgentsIT {
  private static final String[] OPEN_TELEMETRY = {
    "-javaagent:" + Project.library("opentelemetry-javaagent"),
    "-Dotel.traces.exporter=none",
    "-Dotel.metrics.exporter=none",
    "-Dotel.logs.exporter=none",
    "-Dotel.resource.providers.aws.enabled=false",
    "-Dotel.resource.providers.azure.enabled=false",
    "-Dotel.resource.providers.gcp.enabled=false",
    "-Xmx256m",
  };

  @OnBuildJdk(modes = {PREMAIN, ATTACH})
  @Tag("soak")
  void worksAfterOpenTelemetry(Jvm jvm) {
    assertBothWork(jvm.launch().flags(OPEN_TELEMETRY));
  }

  @OnBuildJdk
  @Tag("soak")
  void worksBeforeOpenTelemetry(Jvm jvm) {
    assertBothWork(jvm.launch().flagsAfterAgent(OPEN_TELEMETRY));
  }

  private static void assertBothWork(Launch launch) {
    Host host = launch.libraries("opentelemetry-api", "opentelemetry-context").start();

    assertThat(host.create(TracedTasks.class, "traced").count("run", 1000)).isEqualTo(1000);

    Json pool = Ledger.allCompleted(1000).awaitIn(host, "traced");
    assertThat(pool.list("taskTypes"))
        .map(type -> type.text("name"))
        .containsExactly("TracedTasks.run");
    host.assertQuiet("traced");
    assertThat(host.pool("traced").count("queueWait.samples")).isGreaterThan(300);
    assertThat(host.get("/stats").list("agent.degraded")).isEmpty();
  }

  @OnBuildJdk
  void theFlagTwiceAndAnAttachMakeOneInstance(Jvm jvm) {
    Host host = jvm.launch().flagsAfterAgent("-javaagent:" + Project.JAR + "=port=0").start();

    assertOneInstanceAfterAnotherAttach(host);
  }

  @OnBuildJdk(modes = ATTACH)
  void twoAttachesMakeOneInstanceAndOtherOptionsAreRefused(Jvm jvm) {
    Host host = jvm.launch().start();

    Exit differing = jvm.poolscope("attach", host.pid(), "port=0,control=off");

    assertThat(differing.status()).isEqualTo(3);
    assertThat(differing.stderr()).contains("control");
    assertThat(
            jvm.poolscope("attach", host.pid(), "config=http://127.0.0.1:1/kv?token=s3cret")
                .stderr())
        .contains("config=")
        .doesNotContain("s3cret");
    assertOneInstanceAfterAnotherAttach(host);
  }

  private static void assertOneInstanceAfterAnotherAttach(Host host) {
    String url = host.url();

    assertThat(host.attach().stdout()).contains(url);
    host.create(PlainTasks.class, "plain").call("run", 100);

    Ledger.allCompleted(100).awaitIn(host, "plain");
    assertThat(host.exit().stderr()).containsOnlyOnce("listening on");
  }

  @OnBuildJdk(modes = {PREMAIN, ATTACH})
  void saysSoWhenATransformFails(Jvm jvm) throws IOException {
    assertDegraded(
        jvm,
        jvm.launch().flags(OtherAgent.flag(jvm, Saboteur.class, Saboteur.Way.CORRUPT)).start());
  }

  @OnBuildJdk
  void saysSoWhenAMethodOfTheJdkHasAnotherName(Jvm jvm) throws IOException {
    assertDegraded(
        jvm, jvm.launch().flags(OtherAgent.flag(jvm, Saboteur.class, Saboteur.Way.RENAME)).start());
  }

  @OnBuildJdk
  void saysSoWhenAnotherAgentUndoesTheHooks(Jvm jvm) throws IOException {
    assertDegraded(
        jvm,
        jvm.launch()
            .flagsAfterAgent(OtherAgent.flag(jvm, Saboteur.class, Saboteur.Way.UNDO))
            .start());
  }

  private static void assertDegraded(Jvm jvm, Host host) {
    jvm.expectDegraded("ThreadPoolExecutor", "hooks");
    assertThat(host.create(PlainTasks.class, "plain").count("run", 100)).isEqualTo(100);

    host.await("/stats", stats -> assertThat(stats.list("agent.degraded")).isNotEmpty());
    assertThat(Json.parse(host.request("GET", "/health", "").body()).text("status"))
        .isEqualTo("degraded");
  }
}
