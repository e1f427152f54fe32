package io.poolscope;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static java.util.Map.entry;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.Dependency;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Executors;
import java.util.concurrent.ThreadPoolExecutor;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
  /** What each package may use. Data flows one way: hook, record, snapshot, diagnose, present. */
  private static final Map<String, Set<String>> MAY_USE =
      Map.ofEntries(
          entry("bootstrap", Set.of()),
          entry("model", Set.of()),
          entry("log", Set.of()),
          entry("local", Set.of()),
          entry("launch", Set.of("cli")),
          entry("instrument", Set.of("bootstrap")),
          entry("pool", Set.of("model", "log")),
          entry("record", Set.of("bootstrap", "pool", "model")),
          entry("sample", Set.of("local", "pool", "model")),
          entry("diagnose", Set.of("model")),
          entry("control", Set.of("pool", "render", "model", "log")),
          entry("outbound", Set.of("local")),
          entry("config", Set.of("outbound", "model", "log")),
          entry("render", Set.of("model", "log")),
          entry("http", Set.of("local", "render", "model", "log")),
          entry("jmx", Set.of("render", "model")),
          entry("alert", Set.of("config", "local", "outbound", "render", "model", "log")),
          entry("cli", Set.of("alert", "config", "local", "render", "model", "log")));

  private static final JavaClasses AGENT =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .withImportOption(location -> !location.contains("/poolscope.jar"))
          .importPackages("io.poolscope");

  @Test
  void packagesUseOnlyWhatTheyMay() {
    List<String> violations = new ArrayList<>();
    for (JavaClass type : AGENT) {
      String from = layer(type);
      if (from.equals("runtime")) {
        continue;
      }
      assertThat(MAY_USE).as("the package of %s", type.getName()).containsKey(from);
      for (Dependency dependency : type.getDirectDependenciesFromSelf()) {
        String to = layer(dependency.getTargetClass().getBaseComponentType());
        if (!to.isEmpty() && !to.equals(from) && !MAY_USE.get(from).contains(to)) {
          violations.add(dependency.getDescription());
        }
      }
    }
    assertThat(violations).isEmpty();
  }

  private static String layer(JavaClass type) {
    return type.getPackageName().startsWith("io.poolscope.")
        ? type.getPackageName().split("\\.", -1)[2]
        : "";
  }

  @Test
  void packagesFormNoCircle() {
    slices().matching("io.poolscope.(*)..").should().beFreeOfCycles().check(AGENT);
  }

  @Test
  void eachLibraryStaysInItsPackage() {
    Map.of(
            "net.bytebuddy.jar..",
            "..instrument..",
            "net.bytebuddy.agent..",
            "..cli..",
            "org.HdrHistogram..",
            "..record..",
            "com.fasterxml..",
            "..render..",
            "org.snakeyaml..",
            "..config..",
            "picocli..",
            "..cli..")
        .forEach(
            (library, home) ->
                noClasses()
                    .that()
                    .resideOutsideOfPackage(home)
                    .should()
                    .dependOnClassesThat()
                    .resideInAPackage(library)
                    .check(AGENT));
  }

  @Test
  void nothingWakesTheHostsLogging() {
    noClasses()
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("java.util.logging..", "com.sun.net.httpserver..")
        .check(AGENT);
  }

  @Test
  void theAgentHasNoPoolOfItsOwnToMeasure() {
    noClasses()
        .that()
        .resideInAnyPackage(
            "..runtime..", "..http..", "..jmx..", "..alert..", "..config..", "..control..")
        .should()
        .dependOnClassesThat()
        .belongToAnyOf(Executors.class, ThreadPoolExecutor.class)
        .check(AGENT);
  }

  @Test
  void onlyTheCommandLineWritesToStdout() {
    noClasses()
        .that()
        .doNotHaveFullyQualifiedName("io.poolscope.launch.Main")
        .should()
        .accessField(System.class, "out")
        .check(AGENT);
  }

  @Test
  void noClassHasANameThatSaysNothing() {
    noClasses().should().haveNameMatching(".*(Utils?|Helper|Manager)").check(AGENT);
  }
}
