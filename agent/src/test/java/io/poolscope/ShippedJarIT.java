package io.poolscope;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/**
 * The JVM puts the jar on the application's class path, so nothing in it may clash with anything.
 */
class ShippedJarIT {
  private static final int JAVA_8 = 52;

  /** The folder of each library's classes, and that of its licence. */
  private static final Map<String, List<String>> LIBRARIES =
      Map.of(
          "bytebuddy",
          List.of("byte-buddy", "byte-buddy-agent"),
          "hdrhistogram",
          List.of("HdrHistogram"),
          "jackson",
          List.of("jackson-core", "jackson-jr-objects"),
          "hc",
          List.of("httpcore5"),
          "snakeyaml",
          List.of("snakeyaml-engine"),
          "picocli",
          List.of("picocli"));

  private static final Map<String, String> FILES = new HashMap<>();

  @BeforeAll
  static void read() throws IOException {
    try (JarFile jar = new JarFile("target/poolscope.jar")) {
      for (JarEntry entry : jar.stream().filter(each -> !each.isDirectory()).toList()) {
        try (InputStream in = jar.getInputStream(entry)) {
          FILES.put(entry.getName(), new String(in.readAllBytes(), ISO_8859_1));
        }
      }
    }
  }

  @Test
  void holdsOnlyItsOwnNamesAndTheHooks() {
    assertThat(FILES.keySet())
        .filteredOn(
            name -> !name.startsWith("io/poolscope/") || name.startsWith("io/poolscope/bootstrap/"))
        .filteredOn(name -> !name.matches("java/util/concurrent/Poolscope3[\\w$]*\\.class"))
        .filteredOn(name -> !name.startsWith("META-INF/third-party/"))
        .containsExactlyInAnyOrder(
            "META-INF/MANIFEST.MF", "META-INF/poolscope/LICENSE", "META-INF/poolscope/NOTICE");
  }

  @Test
  void carriesTheLicenceOfEveryLibrary() {
    List<String> shaded =
        FILES.keySet().stream()
            .filter(name -> name.startsWith("io/poolscope/shaded/"))
            .map(name -> name.split("/", -1)[3])
            .distinct()
            .toList();
    assertThat(shaded).containsExactlyInAnyOrderElementsOf(LIBRARIES.keySet());
    assertThat(LIBRARIES.values().stream().flatMap(List::stream))
        .allSatisfy(
            artifact ->
                assertThat(FILES.keySet())
                    .anyMatch(name -> name.startsWith("META-INF/third-party/" + artifact + "/")));
  }

  @Test
  void carriesTheLicenceOfTheCharts() {
    assertThat(FILES.get("META-INF/third-party/uplot/LICENSE")).contains("MIT License");
  }

  @Test
  void runsOnJava8() {
    assertThat(FILES.keySet())
        .filteredOn(name -> name.endsWith(".class") && FILES.get(name).charAt(7) > JAVA_8)
        .isEmpty();
  }

  @Test
  void neverRefersToTheJdksLogging() {
    assertThat(FILES.keySet())
        .filteredOn(name -> FILES.get(name).contains("java/util/logging/"))
        .isEmpty();
  }

  @Test
  void isAnAgentAndACommandUnderAnyName() {
    assertThat(FILES.get("META-INF/MANIFEST.MF"))
        .contains(
            "Main-Class: io.poolscope.launch.Main",
            "Premain-Class: io.poolscope.launch.Agent",
            "Agent-Class: io.poolscope.launch.Agent",
            "Can-Retransform-Classes: true")
        .doesNotContain("Class-Path");
  }
}
