package io.poolscope.it.harness;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The Maven that runs this build. */
public final class Maven {
  public static final Path REPOSITORY = Path.of(System.getProperty("maven.repository"));

  private Maven() {}

  /** In the test's folder, to its end. The flag is for Maven's own JVM. */
  public static Exit run(Jvm jvm, String flag, Path repository, String... arguments) {
    List<Object> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("maven.home"), "bin", "mvn"));
    command.addAll(
        List.of("--batch-mode", "--no-transfer-progress", "-Dmaven.repo.local=" + repository));
    command.addAll(List.of(arguments));
    Map<String, String> environment =
        Map.of(
            "JAVA_HOME",
            jvm.jdk().home().toString(),
            "MAVEN_OPTS",
            String.join(" ", Jvm.CHEAP) + " " + flag);
    return jvm.spawn(command, environment).awaitExit();
  }
}
