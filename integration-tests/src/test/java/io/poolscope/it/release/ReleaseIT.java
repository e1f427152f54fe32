package io.poolscope.it.release;

import static org.assertj.core.api.Assertions.assertThat;

import io.poolscope.it.harness.Exit;
import io.poolscope.it.harness.Jvm;
import io.poolscope.it.harness.OnBuildJdk;
import io.poolscope.it.harness.Project;
import io.poolscope.it.harness.Required;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.Tag;

@Tag("soak")
class ReleaseIT {
  private static Map<String, String> build(Jvm jvm, String folder, String zone) throws IOException {
    Map<String, String> environment =
        Map.of(
            "JAVA_HOME",
            jvm.jdk().home().toString(),
            "MAVEN_OPTS",
            String.join(" ", Jvm.CHEAP),
            "TZ",
            zone);
    jvm.spawn(List.of(Project.ROOT.resolve("release/build"), folder), environment)
        .awaitExit()
        .succeeded();
    Map<String, String> checksums = new TreeMap<>();
    try (Stream<Path> files = Files.walk(jvm.folder().resolve(folder))) {
      for (Path file : files.filter(each -> each.toString().endsWith(".sha256")).toList()) {
        checksums.put(file.getFileName().toString(), Files.readString(file));
      }
    }
    return checksums;
  }

  @OnBuildJdk
  void twoBuildsOfACommitAreTheSameAndNameIt(Jvm jvm) throws IOException {
    Exit head = jvm.run(List.of(Required.program("git"), "-C", Project.ROOT, "rev-parse", "HEAD"));
    Assumptions.assumeTrue(
        head.status() == 0, "This is no clone, so there is no commit to release");

    Map<String, String> first = build(jvm, "first", "UTC");

    assertThat(first).hasSize(5).isEqualTo(build(jvm, "second", "Asia/Tokyo"));
    assertThat(
            jvm.run(List.of("sh", "-c", "cd first && sha256sum -c poolscope.jar.sha256")).stdout())
        .contains("OK");
    assertThat(
            jvm.run(List.of(jvm.jdk().tool("java"), "-jar", "first/poolscope.jar", "--version"))
                .stdout())
        .matches("poolscope \\d[\\d.]+ \\(commit " + head.stdout().strip() + "\\)\\R");
  }
}
