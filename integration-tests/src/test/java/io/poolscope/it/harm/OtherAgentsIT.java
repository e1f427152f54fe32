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
import io.poolscope.it.harness.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.jar.Attributes;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;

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
  void worksAfterOpenTelemetry(Jvm jvm) {
    assertBothWork(jvm.launch().flags(OPEN_TELEMETRY));
  }

  @OnBuildJdk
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
    assertDegraded(jvm.launch().flags(saboteur(jvm, Saboteur.Way.CORRUPT)).start());
  }

  @OnBuildJdk
  void saysSoWhenAMethodOfTheJdkHasAnotherName(Jvm jvm) throws IOException {
    assertDegraded(jvm.launch().flags(saboteur(jvm, Saboteur.Way.RENAME)).start());
  }

  @OnBuildJdk
  void saysSoWhenAnotherAgentUndoesTheHooks(Jvm jvm) throws IOException {
    assertDegraded(jvm.launch().flagsAfterAgent(saboteur(jvm, Saboteur.Way.UNDO)).start());
  }

  private static void assertDegraded(Host host) {
    assertThat(host.create(PlainTasks.class, "plain").count("run", 100)).isEqualTo(100);

    host.await("/stats", stats -> assertThat(stats.list("agent.degraded")).isNotEmpty());
    assertThat(Json.parse(host.request("GET", "/health", "").body()).text("status"))
        .isEqualTo("degraded");
  }

  private static String saboteur(Jvm jvm, Saboteur.Way way) throws IOException {
    Manifest manifest = new Manifest();
    manifest.getMainAttributes().put(Attributes.Name.MANIFEST_VERSION, "1.0");
    manifest.getMainAttributes().putValue("Premain-Class", Saboteur.class.getName());
    manifest.getMainAttributes().putValue("Can-Retransform-Classes", "true");
    Path jar = jvm.folder().resolve("saboteur.jar");
    new JarOutputStream(Files.newOutputStream(jar), manifest).close();
    return "-javaagent:" + jar + "=" + way;
  }
}
