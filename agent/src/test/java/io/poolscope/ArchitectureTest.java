package io.poolscope;

import static com.tngtech.archunit.core.domain.JavaCall.Predicates.target;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.equivalentTo;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.properties.HasOwner.Predicates.With.owner;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noFields;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static java.util.Map.entry;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.Dependency;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import io.poolscope.jvm.WeakTable;
import io.poolscope.model.PoolKind;
import io.poolscope.pool.LivePool;
import io.poolscope.pool.PoolAdapter;
import java.lang.ref.Reference;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Executors;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
  private static final String ROOT = "io.poolscope.";

  /** What the package of any kind may use, besides another kind that it extends. */
  private static final String OF_A_KIND =
      "bootstrap capture capture.failure capture.timing gauge jvm kind memory model pool task weave";

  /** What each package may use. Data flows one way: hook, capture, aggregate, diagnose, output. */
  private static final Map<String, String> MAY_USE =
      Map.ofEntries(
          entry("bootstrap", ""),
          entry("model", ""),
          entry("memory", ""),
          entry("log", ""),
          entry("local", ""),
          entry("jvm", "memory"),
          entry("weave", "bootstrap jvm"),
          entry("application", "jvm model"),
          entry("task", "jvm memory model"),
          entry("gauge", "jvm model task"),
          entry("pool", "gauge jvm model task"),
          entry("capture.delta", "model task"),
          entry("capture.timing", "bootstrap capture.delta gauge jvm memory"),
          entry("capture.failure", "gauge jvm memory model pool task"),
          entry("capture.threadlocal", "bootstrap jvm memory model pool task"),
          entry("capture", "bootstrap capture.* gauge jvm memory model pool task"),
          entry("kind", "capture pool weave"),
          entry("aggregate.timing", "memory model"),
          entry("aggregate", "aggregate.timing capture.delta memory model pool task"),
          entry(
              "collect",
              "aggregate application bootstrap capture capture.* memory model pool task"),
          entry("stacks", "aggregate jvm memory model pool task"),
          entry("dump", "model output.json"),
          entry("dump.census", "dump jvm model pool stacks"),
          entry("meter", "local model"),
          entry("diagnose", "model"),
          entry("sizing", "diagnose model"),
          entry("tune", "diagnose log model sizing"),
          entry("control.editor", "gauge jvm log model pool"),
          entry("control", "control.editor jvm log model output.json output.text pool"),
          entry("outbound", "local"),
          entry("config", "log model outbound output.json"),
          entry("output.json", "model"),
          entry("output.text", "log model output.json"),
          entry("output.prometheus", "model output.text"),
          entry("output.dashboard", "output.json"),
          entry("output.report", "output.dashboard output.json"),
          entry("output.incident", "local log memory model output.json"),
          entry("output.jmx", "jvm log model output.incident output.json output.text"),
          entry("output.alert", "config local log model outbound output.json output.text"),
          entry(
              "output.http",
              "config local log model output.dashboard output.json output.prometheus output.text"),
          entry(
              "cli",
              "cli.check config diagnose dump dump.census local log model outbound output.alert output.incident output.json output.report output.text"),
          entry("cli.check", "log model output.json output.text"),
          entry("launch", "cli config log"));

  private static final JavaClasses AGENT =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .withImportOption(location -> !location.contains("/poolscope.jar"))
          .importPackages("io.poolscope");

  @Test
  void packagesUseOnlyWhatTheyMay() {
    List<String> violations = new ArrayList<>();
    for (JavaClass type : AGENT) {
      String from = packageOf(type);
      if (from.equals("runtime")) {
        continue;
      }
      String allowed =
          from.startsWith("kind.") ? OF_A_KIND + " kind.threadpool" : MAY_USE.get(from);
      assertThat(allowed).as("what the package of %s may use", type.getName()).isNotNull();
      for (Dependency dependency : type.getDirectDependenciesFromSelf()) {
        String to = packageOf(dependency.getTargetClass().getBaseComponentType());
        if (!to.isEmpty() && !to.equals(from) && !isAmong(to, allowed)) {
          violations.add(dependency.getDescription());
        }
      }
    }
    assertThat(violations).isEmpty();
  }

  private static String packageOf(JavaClass type) {
    return type.getPackageName().startsWith(ROOT)
        ? type.getPackageName().substring(ROOT.length())
        : "";
  }

  private static boolean isAmong(String name, String patterns) {
    return Stream.of(patterns.split(" "))
        .anyMatch(
            pattern ->
                pattern.equals(name)
                    || (pattern.endsWith("*") && name.startsWith(pattern.replace("*", ""))));
  }

  @Test
  void packagesFormNoCircle() {
    slices().matching("io.poolscope.(**)").should().beFreeOfCycles().check(AGENT);
  }

  @Test
  void onlyTheListOfKindsKnowsAnyKind() {
    noClasses()
        .that()
        .resideOutsideOfPackage("io.poolscope.kind..")
        .and()
        .doNotHaveFullyQualifiedName("io.poolscope.runtime.Kinds")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("io.poolscope.kind.*")
        .check(AGENT);
  }

  @Test
  void aKindsNameIsOnlyShownAndNeverAskedFor() {
    noClasses()
        .that()
        .resideInAnyPackage("..capture..", "..aggregate..", "..collect..", "..pool..", "..stacks..")
        .should()
        .callMethod(PoolKind.class, "id")
        .check(AGENT);
  }

  @Test
  void theAggregatorHasNoLiveObjectAndNoClock() {
    noClasses()
        .that()
        .resideInAPackage("..aggregate..")
        .should()
        .dependOnClassesThat()
        .belongToAnyOf(LivePool.class, PoolAdapter.class, Reference.class, WeakReference.class)
        .orShould()
        .callMethod(System.class, "nanoTime")
        .orShould()
        .callMethod(System.class, "currentTimeMillis")
        .orShould()
        .callMethodWhere(target(owner(equivalentTo(Thread.class))))
        .check(AGENT);
  }

  /**
   * Hooks have no object to start from, and neither have the task types and the budget that they
   * use.
   */
  @Test
  void noMutableStaticLivesOutsideTheHooksTheEntryPointTheLogAndJvmAccess() {
    noFields()
        .that()
        .areStatic()
        // It stands for the JVM's own state: whether the parser's classes are initialized.
        .and()
        .doNotHaveFullName("io.poolscope.output.json.Json.hasRead")
        .and()
        .areDeclaredInClassesThat()
        .resideOutsideOfPackages(
            "..bootstrap..",
            "..capture..",
            "..task..",
            "..memory..",
            "..launch..",
            "..log..",
            "..jvm..",
            "..gauge..")
        .should()
        .notBeFinal()
        .orShould()
        .haveRawType(resideInAPackage("java.util.concurrent..").or(equivalentTo(WeakTable.class)))
        .check(AGENT);
  }

  @Test
  void eachLibraryStaysInItsPackage() {
    Map.of(
            "net.bytebuddy.jar..",
            "..weave..",
            "net.bytebuddy.agent..",
            "..cli..",
            "org.HdrHistogram..",
            "..aggregate.timing..",
            "com.fasterxml..",
            "..output.json..",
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

  /** Their first use initializes a class of the JDK, and that may be in a shortage of heap. */
  @Test
  void nothingUsesAnAdderOrASkipList() {
    noClasses()
        .should()
        .dependOnClassesThat()
        .haveNameMatching("java\\.util\\.concurrent\\..*(Adder|Accumulator|SkipList.*)")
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
