package io.poolscope.it.builds;

import static org.assertj.core.api.Assertions.assertThat;

import io.poolscope.it.harness.Exit;
import io.poolscope.it.harness.Jvm;
import io.poolscope.it.harness.Maven;
import io.poolscope.it.harness.OnBuildJdk;
import io.poolscope.it.harness.Project;
import io.poolscope.it.harness.Required;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Tag;

/** The manual's lines, in a team's own project and against the installed artifact. */
@Tag("soak")
class BuildsIT {
  private static final String TEST =
      """
      import java.util.concurrent.*;

      class %sTest {
        %s
        @org.junit.jupiter.api.Test
        void sends() throws Exception {
          ExecutorService mail = Executors.newFixedThreadPool(1);
          mail.submit(() -> Integer.parseInt("twelve"));
          mail.shutdown();
          mail.awaitTermination(1, TimeUnit.MINUTES);
        }
      }
      """;

  @OnBuildJdk
  void mavenWithModulesForksAndJacoco(Jvm jvm) throws IOException {
    install(jvm);
    jvm.write("pom.xml", filledIn("team-pom.xml", "xml"));
    jvm.write(
        "shop/pom.xml",
        "<project><modelVersion>4.0.0</modelVersion><artifactId>shop</artifactId><parent><groupId>team</groupId><artifactId>all</artifactId><version>1</version></parent></project>");

    failsPassesAndFailsAgain(
        jvm, "shop/", "target", () -> Maven.run(jvm, "", repository(jvm), "verify"));

    assertThat(jvm.folder().resolve("shop/target/jacoco.exec")).isNotEmptyFile();
    assertThat(jvm.folder().resolve("shop/target/surefire-reports/TEST-poolscope.xml"))
        .content()
        .contains("<failure", "InvoiceTest.sends");
    Maven.run(jvm, "", repository(jvm), "verify", "-DskipTests").succeeded();
  }

  @OnBuildJdk
  void gradleWithForksAndJacoco(Jvm jvm) throws IOException {
    Path gradle = Required.program("gradle");
    install(jvm);
    jvm.write("settings.gradle", "rootProject.name = 'shop'");
    jvm.write("build.gradle", filledIn("team-build.gradle", "groovy"));
    // With these flags the same, Gradle starts no daemon at all.
    String flags = "-Xmx512m " + String.join(" ", Jvm.CHEAP);
    List<Object> command =
        List.of(
            gradle,
            "check",
            "--no-daemon",
            "--configuration-cache",
            "--gradle-user-home=" + jvm.folder().resolve("gradle-home"),
            "-Dorg.gradle.jvmargs=" + flags,
            "-Dmaven.repo.local=" + repository(jvm));

    failsPassesAndFailsAgain(
        jvm,
        "",
        "build",
        () ->
            jvm.spawn(
                    command, Map.of("JAVA_HOME", jvm.jdk().home().toString(), "GRADLE_OPTS", flags))
                .awaitExit());

    assertThat(jvm.folder().resolve("build/jacoco/test.exec")).isNotEmptyFile();
  }

  private static void failsPassesAndFailsAgain(
      Jvm jvm, String module, String output, Supplier<Exit> build) throws IOException {
    String tests = module + "src/test/java/";
    jvm.write(tests + "ReceiptTest.java", TEST.formatted("Receipt", ""));
    jvm.write(
        tests + "QuietTest.java",
        "class QuietTest { @org.junit.jupiter.api.Test void passes() {} }");
    Exit first = build.get();
    assertThat(first.status()).as("%s", first).isNotZero();
    assertThat(first.stdout())
        .as("%s", first)
        .contains("Tests: ReceiptTest.sends", "NumberFormatException", "in 2 reports");

    jvm.poolscope(
            "check",
            module + output + "/poolscope",
            "--write-baseline",
            module + "poolscope-baseline.txt")
        .succeeded();
    // Its lines move, and its lambda gets another number.
    jvm.write(
        tests + "ReceiptTest.java",
        TEST.formatted("Receipt", "Runnable first() {\n  return () -> {};\n}"));
    assertThat(build.get().succeeded().stdout()).contains("in 2 reports, 1 in the baseline");

    jvm.write(tests + "InvoiceTest.java", TEST.formatted("Invoice", ""));
    Exit third = build.get();
    assertThat(third.status()).as("%s", third).isNotZero();
    assertThat(third.stdout())
        .contains("Tests: InvoiceTest.sends", "1 new finding")
        .doesNotContain("Tests: ReceiptTest");
  }

  /** As mvn install does, but into a repository of this test's own. */
  private static void install(Jvm jvm) {
    Maven.run(
            jvm,
            "",
            Maven.REPOSITORY,
            "--file",
            Project.ROOT.resolve("agent/pom.xml").toString(),
            "install:install-file@poolscope",
            "-DlocalRepositoryPath=" + repository(jvm))
        .succeeded();
  }

  private static Path repository(Jvm jvm) {
    return jvm.folder().resolve("repository");
  }

  /** The team's file, with the manual's lines in it. */
  private static String filledIn(String template, String language) throws IOException {
    String page = Files.readString(Project.ROOT.resolve("docs/testing-your-build.md"));
    Matcher lines = Pattern.compile("(?s)```" + language + "\n(.*?)```").matcher(page);
    assertThat(lines.find()).isTrue();
    return Files.readString(
            Project.ROOT.resolve("integration-tests/src/test/resources").resolve(template))
        .replace("THE_MANUALS_LINES", lines.group(1))
        .replace("ALREADY_FETCHED", Maven.REPOSITORY.toUri().toString());
  }
}
