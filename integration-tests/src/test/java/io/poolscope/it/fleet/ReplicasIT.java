package io.poolscope.it.fleet;

import static org.assertj.core.api.Assertions.assertThat;

import demo.control.PacedCalls;
import io.poolscope.it.harness.Exit;
import io.poolscope.it.harness.Host;
import io.poolscope.it.harness.Json;
import io.poolscope.it.harness.Jvm;
import io.poolscope.it.harness.Launch;
import io.poolscope.it.harness.OnBuildJdk;
import io.poolscope.it.harness.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;
import java.util.jar.Attributes;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;

/** Commands on several JVMs at once. */
class ReplicasIT {
  private static Host replica(Launch launch, int threads) {
    Host host = launch.start();
    host.create(PacedCalls.InPool.class, "mail", threads, 25, 200, 1000);
    host.pool("mail");
    return host;
  }

  private static String pids(Host... hosts) {
    return Stream.of(hosts)
        .map(host -> String.valueOf(host.pid()))
        .collect(Collectors.joining(","));
  }

  private static long max(Host host) {
    return host.pool("mail").count("settings.max");
  }

  @OnBuildJdk
  void theDoctorTellsWhatTheyShareOnceAndOneThatIsGoneHidesNone(Jvm jvm) {
    Host first = replica(jvm.launch(), 2);
    Host second = replica(jvm.launch(), 2);
    Host roomy = replica(jvm.launch(), 16);
    Host gone = jvm.launch().start();
    gone.exit();
    Stream.of(first, second)
        .forEach(
            host ->
                host.awaitAlarm(
                    "backlog",
                    "mail",
                    found -> assertThat(found.text("cause")).isEqualTo("sleep")));

    Exit doctor = jvm.poolscope("doctor", pids(first, second, roomy, gone), "--watch", "1s");
    assertThat(doctor.status()).isEqualTo(3);
    assertThat(doctor.stdout().lines().findFirst().orElseThrow())
        .contains(
            "backlog in mail",
            "in %d, %d only".formatted(first.pid(), second.pid()),
            "1 of 4 JVMs could not be seen");
    assertThat(doctor.stdout())
        .contains(
            roomy.pid() + " differs from the other 2",
            gone.pid() + ": Not seen: There is no process")
        .containsOnlyOnce("tasks/s arrive");

    List<Json> targets =
        Json.parse(jvm.poolscope("stats", first.url() + "," + pids(gone), "--json").stdout())
            .list("targets");
    assertThat(targets.get(0).text("target")).isEqualTo(first.url());
    assertThat(targets.get(0).count("result.agent.pid")).isEqualTo(first.pid());
    assertThat(targets.get(1).text("error")).contains("no process");
  }

  @OnBuildJdk
  @Tag("soak")
  void aResizeIsCheckedOnAllAndSaysWhichHaveChanged(Jvm jvm) throws IOException {
    jvm.expectDegraded("audit");
    Path folder = Files.createDirectory(jvm.folder().resolve("audit"));
    Host first = replica(jvm.launch(), 8);
    Host second = replica(jvm.launch().option("audit-file", folder.resolve("changes.jsonl")), 8);
    Host ordered = replica(jvm.launch(), 1);

    Exit refused = jvm.poolscope("resize", pids(first, ordered), "mail", "--core", 9, "--max", 9);
    assertThat(refused.status()).isEqualTo(3);
    assertThat(refused.stdout())
        .contains(
            "single thread",
            "Nothing was changed anywhere, as the check failed on " + ordered.pid());
    assertThat(max(first)).isEqualTo(8);

    assertThat(
            jvm.poolscope("resize", pids(first, second), "mail", "--core", 9, "--max", 9)
                .succeeded()
                .stdout())
        .contains("revert " + first.pid() + " 1", "revert " + second.pid() + " 1");
    assertThat(jvm.poolscope("changes", pids(first, second)).succeeded().stdout())
        .contains("== " + first.pid(), "== " + second.pid(), "core 8 -> 9");

    // A dry run writes no line, so only the change itself meets the missing folder.
    Files.move(folder, folder.resolveSibling("moved"));
    Files.createFile(folder);
    Exit partly = jvm.poolscope("resize", pids(first, second), "mail", "--max", 10);
    assertThat(partly.status()).isEqualTo(3);
    assertThat(partly.stdout())
        .contains("Changed: " + first.pid() + ".", "Not changed: " + second.pid() + ".");
    assertThat(List.of(max(first), max(second))).containsExactly(10L, 9L);
  }

  @OnBuildJdk
  void aChangeThatWasPlannedOnOtherSettingsIsRefused(Jvm jvm) {
    Host host = replica(jvm.launch(), 8);
    String planned = "{\"max\": 20, \"expect\": " + host.pool("mail").at("settings") + "}";
    Json meanwhile = host.patch("/pools/mail", "{\"core\": 7}");

    assertThat(host.requestWithToken("PATCH", "/pools/mail", planned))
        .matches(
            answer ->
                answer.statusCode() == 409
                    && answer.body().contains("core is 7 now, and not the 8"));
    host.requestWithToken("POST", "/changes/" + meanwhile.count("id") + "/revert", "");
    assertThat(host.patch("/pools/mail", planned).count("after.max")).isEqualTo(20);
  }

  @OnBuildJdk
  @Tag("soak")
  void aTargetCanBeAName(Jvm jvm) throws IOException {
    String part = "shop-" + UUID.randomUUID();
    Path jar = driverJar(jvm.folder().resolve(part + "-1.0.jar"));
    Host first = replica(jvm.launch().program("-jar", jar), 8);
    assertThat(jvm.poolscope("stats", part, "--json").json().count("agent.pid"))
        .isEqualTo(first.pid());
    Host second = replica(jvm.launch().program("-jar", jar), 8);

    Exit ambiguous = jvm.poolscope("stats", part);
    assertThat(ambiguous.status()).isEqualTo(2);
    assertThat(ambiguous.stderr())
        .contains("matches 2 JVMs", first.pid() + " ", second.pid() + " ", "--all");
    assertThat(jvm.poolscope("stats", part, "--all", "--json").json().list("targets")).hasSize(2);
    assertThat(jvm.poolscope("resize", part, "mail", "--max", 9, "--all").stdout())
        .contains("whole name", "Nothing was changed");
    jvm.poolscope("resize", jar.getFileName(), "mail", "--max", 9, "--all").succeeded();
    assertThat(List.of(max(first), max(second))).containsOnly(9L);
    assertThat(jvm.poolscope("stats", part + "-none").stderr())
        .contains("nor a JVM here of that name");
  }

  private static Path driverJar(Path file) throws IOException {
    Manifest manifest = new Manifest();
    manifest.getMainAttributes().put(Attributes.Name.MANIFEST_VERSION, "1.0");
    manifest.getMainAttributes().put(Attributes.Name.MAIN_CLASS, "demo.Driver");
    manifest.getMainAttributes().put(Attributes.Name.CLASS_PATH, Project.CASES.toUri().toString());
    new JarOutputStream(Files.newOutputStream(file), manifest).close();
    return file;
  }
}
