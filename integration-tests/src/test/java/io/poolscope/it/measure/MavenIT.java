package io.poolscope.it.measure;

import static org.assertj.core.api.Assertions.assertThat;

import io.poolscope.it.harness.Json;
import io.poolscope.it.harness.Jvm;
import io.poolscope.it.harness.Ledger;
import io.poolscope.it.harness.Maven;
import io.poolscope.it.harness.OnBuildJdk;
import io.poolscope.it.harness.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** The agent in a real program: Maven. */
class MavenIT {
  private static final String POM =
      """
      <project>
        <modelVersion>4.0.0</modelVersion>
        <groupId>shop</groupId>
        <artifactId>%s</artifactId>
        <version>1</version>
        %s
      </project>
      """;

  @OnBuildJdk
  void showsThePoolOfAParallelBuildUnderItsThreadsName(Jvm jvm) throws IOException {
    jvm.write(
        "pom.xml",
        POM.formatted(
            "shop",
            "<packaging>pom</packaging><modules><module>a</module><module>b</module></modules>"));
    jvm.write("a/pom.xml", POM.formatted("a", "<packaging>pom</packaging>"));
    jvm.write("b/pom.xml", POM.formatted("b", "<packaging>pom</packaging>"));
    Path report = jvm.folder().resolve("maven.json");

    Maven.run(
            jvm,
            "-javaagent:" + Project.JAR + "=port=0,report=" + report,
            Maven.REPOSITORY,
            "--offline",
            "-T2",
            "validate")
        .succeeded();

    Json saved = Json.parse(Files.readString(report));
    Json builders = saved.only("pools", "name", "BuilderThread");
    assertThat(Ledger.of(builders)).isEqualTo(Ledger.allCompleted(3));
    assertThat(builders.count("settings.core")).isEqualTo(2);
    assertThat(builders.list("taskTypes"))
        .map(type -> type.text("name"))
        .allMatch(name -> name.startsWith("MultiThreadedBuilder"));
    assertThat(saved.count("agent.hookErrors")).isZero();
    jvm.poolscope("check", report).succeeded();
  }
}
