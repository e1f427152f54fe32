package io.poolscope.it.measure;

import static org.assertj.core.api.Assertions.assertThat;

import io.poolscope.it.harness.Exit;
import io.poolscope.it.harness.Json;
import io.poolscope.it.harness.Jvm;
import io.poolscope.it.harness.Ledger;
import io.poolscope.it.harness.OnBuildJdk;
import io.poolscope.it.harness.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The agent in a real program, Maven, and in the tests that Maven runs. */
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
    write(
        jvm,
        "pom.xml",
        POM.formatted(
            "shop",
            "<packaging>pom</packaging><modules><module>a</module><module>b</module></modules>"));
    write(jvm, "a/pom.xml", POM.formatted("a", "<packaging>pom</packaging>"));
    write(jvm, "b/pom.xml", POM.formatted("b", "<packaging>pom</packaging>"));
    Path report = jvm.folder().resolve("maven.json");

    maven(jvm, "-javaagent:" + Project.JAR + "=port=0,report=" + report, "-T2", "validate")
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

  @OnBuildJdk
  void aGreenSuiteThatSwallowsAnExceptionFailsTheDocumentedCheck(Jvm jvm) throws IOException {
    String page = Files.readString(Project.ROOT.resolve("docs/testing-your-build.md"));
    Matcher surefire = Pattern.compile("(?s)```xml\n(.*?)```").matcher(page);
    assertThat(surefire.find()).isTrue();
    String build =
        Files.readString(
            Project.ROOT.resolve("integration-tests/src/test/resources/team-build.xml"));
    write(
        jvm,
        "pom.xml",
        POM.formatted("shop", build.replace("<!-- the documented plugin -->", surefire.group(1))));
    write(
        jvm,
        "src/test/java/ReceiptTest.java",
        """
        import java.util.concurrent.*;

        class ReceiptTest {
          @org.junit.jupiter.api.Test
          void sendsAReceipt() throws Exception {
            ExecutorService mail = Executors.newFixedThreadPool(1);
            mail.submit(() -> Integer.parseInt("twelve"));
            mail.shutdown();
            mail.awaitTermination(1, TimeUnit.MINUTES);
          }
        }
        """);

    maven(jvm, "", "test", "-Dpoolscope.jar=" + Project.JAR).succeeded();

    try (Stream<Path> files = Files.list(jvm.folder().resolve("target"))) {
      List<Path> reports =
          files
              .filter(file -> file.getFileName().toString().matches("poolscope-\\d+.json"))
              .toList();
      assertThat(reports).hasSize(1);
      Exit check = jvm.poolscope("check", reports.get(0));
      assertThat(check.status()).as("%s", check).isEqualTo(1);
      assertThat(check.stdout()).contains("ReceiptTest.sendsAReceipt", "NumberFormatException");
    }
  }

  private static Exit maven(Jvm jvm, String flag, String... args) {
    List<Object> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("maven.home"), "bin", "mvn"));
    command.addAll(
        List.of(
            "--offline",
            "--batch-mode",
            "-Dmaven.repo.local=" + System.getProperty("maven.repository")));
    command.addAll(List.of(args));
    Map<String, String> environment =
        Map.of(
            "JAVA_HOME",
            jvm.jdk().home().toString(),
            "MAVEN_OPTS",
            String.join(" ", Jvm.CHEAP) + " " + flag);
    return jvm.spawn(command, environment).awaitExit();
  }

  private static void write(Jvm jvm, String name, String text) throws IOException {
    Path file = jvm.folder().resolve(name);
    Files.createDirectories(file.getParent());
    Files.writeString(file, text);
  }
}
