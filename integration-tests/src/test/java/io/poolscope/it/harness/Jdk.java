package io.poolscope.it.harness;

import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;

/** An installed JDK and its feature release, such as 8 or 21. */
public record Jdk(int release, Path home) {
  public static final Jdk BUILD =
      new Jdk(Runtime.version().feature(), Path.of(System.getProperty("java.home")));

  static final List<Integer> SUPPORTED = List.of(8, 11, 17, 21, 25);
  static final Map<Integer, Jdk> INSTALLED = installed();

  public static Jdk require(int release) {
    Required.that(
        INSTALLED.containsKey(release), "POOLSCOPE_TEST_JDKS names no home of JDK " + release);
    return INSTALLED.get(release);
  }

  /** The installed releases, and in CI also the supported ones that are missing. */
  public static Set<Integer> everyRelease() {
    Set<Integer> releases = new TreeSet<>(INSTALLED.keySet());
    if (Required.CI) {
      releases.addAll(SUPPORTED);
    }
    return releases;
  }

  /** A program of this JDK, such as {@code java} or {@code jlink}. */
  public Path tool(String name) {
    return home.resolve("bin").resolve(name);
  }

  private static Map<Integer, Jdk> installed() {
    Map<Integer, Jdk> jdks = new TreeMap<>(Map.of(BUILD.release, BUILD));
    Pattern.compile(File.pathSeparator)
        .splitAsStream(System.getenv().getOrDefault("POOLSCOPE_TEST_JDKS", ""))
        .filter(home -> !home.isBlank())
        .map(home -> at(Path.of(home)))
        .forEach(jdk -> jdks.putIfAbsent(jdk.release, jdk));
    return jdks;
  }

  // Not every distribution has a "release" file.
  private static Jdk at(Path home) {
    List<String> command = List.of(home.resolve("bin/java").toString(), "-version");
    try (Child java = new Child(command, Map.of(), Project.ROOT, Child.PATIENCE)) {
      return new Jdk(
          Integer.parseInt(java.awaitStderr("version \"(?:1\\.)?(\\d+)").group(1)), home);
    }
  }
}
