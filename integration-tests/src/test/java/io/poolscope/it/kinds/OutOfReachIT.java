package io.poolscope.it.kinds;

import static io.poolscope.it.harness.Mode.ATTACH;
import static org.assertj.core.api.Assertions.assertThat;

import demo.Driver;
import demo.Heap;
import io.poolscope.it.harness.AnotherUser;
import io.poolscope.it.harness.Child;
import io.poolscope.it.harness.Exit;
import io.poolscope.it.harness.Host;
import io.poolscope.it.harness.Jdk;
import io.poolscope.it.harness.Json;
import io.poolscope.it.harness.Jvm;
import io.poolscope.it.harness.OnEveryJdk;
import io.poolscope.it.harness.OnJdk;
import io.poolscope.it.harness.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Attaching where the target cannot read the jar, or the tool has no attach API. */
class OutOfReachIT {
  @OnEveryJdk(modes = ATTACH)
  void attachesToAnotherUsersJvmThatCannotReadTheJar(Jvm jvm) throws IOException {
    Path classes = Files.createDirectories(jvm.folder().resolve("classes/demo"));
    Files.copy(Project.CASES.resolve("demo/Driver.class"), classes.resolve("Driver.class"));
    AnotherUser.admit(jvm);
    Path secret = Files.createDirectory(jvm.folder().resolve("secret"));
    Files.setPosixFilePermissions(secret, PosixFilePermissions.fromString("rwx------"));
    Path jar = Files.copy(Project.JAR, secret.resolve("poolscope.jar"));
    Path java = jvm.jdk().tool("java");
    Child target =
        jvm.spawn(
            AnotherUser.java(
                jvm, "-XX:TieredStopAtLevel=1", "-cp", "classes", Driver.class.getName()),
            Map.of());
    target.awaitStdout("^ready$");

    assertThat(tool(jvm, java, jar, "attach", target.pid(), "port=0").succeeded().stdout())
        .startsWith("http://127.0.0.1:");
    Json stats = tool(jvm, java, jar, "stats", target.pid(), "--json").succeeded().json();
    assertThat(stats.text("agent.mode")).isEqualTo("attach");
    assertThat(stats.texts("agent.degraded")).isEmpty();
  }

  @OnJdk(value = 11, modes = ATTACH)
  void saysWhatToDoWhereAnOldRuntimeHasNoAttachApi(Jvm jvm) {
    Host host = jvm.launch().withoutAgent().start();
    Exit attach =
        jvm.run(
            List.of(
                jvm.jdk().tool("java"),
                "--limit-modules",
                "java.base,java.instrument",
                "-jar",
                Project.JAR,
                "attach",
                host.pid(),
                "port=0"));

    assertThat(attach.status()).as(attach.stdout()).isEqualTo(3);
    assertThat(attach.stderr()).contains("JDK", "from version 16").doesNotContain("Exception");
    assertThat(host.create(Heap.class).count("collect")).isPositive();
  }

  @OnJdk(
      value = {8, 11},
      modes = ATTACH)
  void aRuntimeWithNoToolsAttachesToAnOlderJvm(Jvm jvm) {
    Host host = jvm.launch().withoutAgent().start();

    Exit attach =
        jvm.run(
            List.of(
                Jdk.BUILD.tool("java"),
                "--limit-modules",
                "java.base",
                "-jar",
                Project.JAR,
                "attach",
                host.pid(),
                "port=0"));

    assertThat(attach.succeeded().stdout()).startsWith("http://127.0.0.1:");
    assertThat(attach.stderr()).isEmpty();
  }

  private static Exit tool(Jvm jvm, Path java, Path jar, Object... args) {
    return jvm.run(
        Stream.concat(Stream.of(java, "-XX:TieredStopAtLevel=1", "-jar", jar), Stream.of(args))
            .toList());
  }
}
