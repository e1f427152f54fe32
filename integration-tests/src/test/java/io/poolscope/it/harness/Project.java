package io.poolscope.it.harness;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;

/** What the build has made. */
public final class Project {
  public static final Path ROOT = Path.of(System.getProperty("project.root")).normalize();
  public static final Path JAR = ROOT.resolve("agent/target/poolscope.jar");
  public static final Path CASES = ROOT.resolve("test-apps/cases/target/classes");

  private Project() {}

  /** The test is skipped if that has not been built. */
  public static Path quarkusApp() {
    Path app = ROOT.resolve("test-apps/quarkus/target/quarkus-app");
    Required.that(Files.isDirectory(app), "The Quarkus service is built only with -Pquarkus");
    return app;
  }

  /**
   * The class path of the cases on client libraries. The test is skipped if they have not been
   * built.
   */
  public static Path[] libraryCases() {
    Path built = ROOT.resolve("test-apps/libraries/target");
    Required.that(
        Files.isDirectory(built.resolve("lib")),
        "The cases on client libraries are built only with -Plibraries");
    return new Path[] {built.resolve("classes"), built.resolve("lib/*")};
  }

  /** The jar of a dependency of the cases. */
  public static Path library(String artifactId) {
    Path jar = CASES.resolveSibling("lib").resolve(artifactId + ".jar");
    assertThat(jar).as("a dependency of test-apps/cases").exists();
    return jar;
  }
}
