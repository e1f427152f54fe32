package io.poolscope.it.harm;

import static org.assertj.core.api.Assertions.assertThat;

import demo.harm.FullHeap;
import demo.load.PlainTasks;
import demo.threads.CrossedLocks;
import io.poolscope.it.harness.AnotherUser;
import io.poolscope.it.harness.Case;
import io.poolscope.it.harness.Child;
import io.poolscope.it.harness.Exit;
import io.poolscope.it.harness.Host;
import io.poolscope.it.harness.Jdk;
import io.poolscope.it.harness.Jvm;
import io.poolscope.it.harness.Launch;
import io.poolscope.it.harness.Ledger;
import io.poolscope.it.harness.OnBuildJdk;
import io.poolscope.it.harness.OnEveryJdk;
import io.poolscope.it.harness.OnJdk;
import io.poolscope.it.harness.Project;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** An attach is refused if it would not fit in what a collection leaves free, and only then. */
class FullHeapIT {
  private static final String FIGURES =
      "(?s).*too little heap.* [\\d.]+ MB of [\\d.]+ MB .* (?<free>[\\d.]+) MB can be"
          + " .* needs (?<needed>[\\d.]+) MB.*";
  private static final String[] FORCED_COLLECTIONS = {
    "Diagnostic Command", "System.gc", "Heap Inspection"
  };

  @OnJdk({8, 25})
  void serial(Jvm jvm) {
    assertRefusedUntilItJustFits(jvm, 93, "-XX:+UseSerialGC", "-XX:-UsePerfData");
  }

  @OnJdk({8, 25})
  void parallel(Jvm jvm) {
    // Survivor spaces that grow take a part of the heap that differs from run to run.
    assertRefusedUntilItJustFits(jvm, 85, "-XX:+UseParallelGC", "-XX:-UseAdaptiveSizePolicy");
  }

  @OnEveryJdk
  void g1(Jvm jvm) {
    assertRefusedUntilItJustFits(jvm, 93, "-XX:+UseG1GC");
  }

  @OnJdk(8)
  void cms(Jvm jvm) {
    assertRefusedUntilItJustFits(
        jvm, 93, "-XX:+UseConcMarkSweepGC", "-XX:+ExplicitGCInvokesConcurrent");
  }

  /** Large enough to have medium pages. */
  @OnJdk({11, 25})
  void zgc(Jvm jvm) {
    int percent = jvm.jdk().release() == 11 ? 75 : 93;
    assertRefusedUntilItJustFits(jvm, percent, "-Xmx256m", "-XX:+UseZGC");
  }

  @OnJdk(25)
  void shenandoah(Jvm jvm) {
    assertRefusedUntilItJustFits(jvm, 85, "-XX:+UseShenandoahGC");
  }

  @OnBuildJdk
  void aJvmThatNeverCollectsIsRefused(Jvm jvm) {
    Host host = launch(jvm, "-Xmx24m", "-XX:+UseEpsilonGC", "-Xlog:disable").start();
    Case heap = host.create(FullHeap.class);

    assertRefused(jvm.poolscope("attach", host.pid(), "port=0"), "(?s).*EpsilonGC.*");

    assertUntouched(host, heap);
  }

  @OnJdk({8, 25})
  void aHeapFullOfGarbageIsAcceptedEvenWhereExplicitCollectionsAreOff(Jvm jvm) {
    Host host = launch(jvm, "-Xmx64m", "-XX:+UseG1GC", "-XX:+DisableExplicitGC").start();
    Case heap = host.create(FullHeap.class);
    heap.call("fillTo", 85);
    heap.call("drop");

    assertAttaches(host);
  }

  @OnJdk(25)
  void aHeapOf256MegabytesThatIs90PercentFullIsAccepted(Jvm jvm) {
    for (String collector : List.of("Serial", "Parallel", "G1", "Z", "Shenandoah")) {
      Host host = launch(jvm, "-Xmx256m", "-XX:+Use" + collector + "GC").start();
      assertThat(host.create(FullHeap.class).count("fillTo", 90)).isEqualTo(90);

      assertAttaches(host);
      host.exit().succeeded();
    }
  }

  @OnJdk({8, 25})
  void aHeapThatHasYetToGrowIsAcceptedWithoutACollection(Jvm jvm) {
    Path log = jvm.folder().resolve("gc.log");
    Host host = launch(jvm, "-Xms4m", "-Xmx64m", "-XX:+UseSerialGC", "-Xloggc:" + log).start();

    assertAttaches(host);

    host.exit().succeeded();
    assertThat(log).content().contains("Allocation Failure").doesNotContain(FORCED_COLLECTIONS);
  }

  @OnEveryJdk
  void theDoctorReadsTheJvmsOwnDumpsInPlaceOfAnAttach(Jvm jvm) {
    Host host = launch(jvm, "-Xmx64m", "-XX:+UseG1GC").start();
    Case heap = host.create(FullHeap.class);
    heap.call("fillTo", 90);

    Exit quiet = jvm.poolscope("doctor", host.pid(), "--watch", "2s").succeeded();
    assertThat(quiet.stdout())
        .startsWith("Unclear")
        .contains(" in 3 dumps ")
        .matches(FIGURES)
        .doesNotContain("cut short", "is unknown");

    host.create(CrossedLocks.class, "transfers", true).call("reentrantLocks");
    heap.call("keepCollecting");
    Exit troubled = jvm.poolscope("doctor", host.pid(), "--watch", "4s", "--json");
    assertThat(troubled.json().list("findings"))
        .map(finding -> finding.text("rule"))
        .contains("deadlock", "gc-pressure");
    assertThat(troubled.status()).isOne();
    assertUntouched(host, heap);
    assertThat(host.process().stdout()).doesNotContain("Full thread dump");
  }

  /** Java 8 takes commands from its own user only, so a child of the tool makes the check. */
  @OnJdk(8)
  void rootIsRefusedTooWhereItMustBecomeTheUser(Jvm jvm) {
    jvm.run(List.of("cp", "-r", Project.CASES, jvm.folder().resolve("cases"))).succeeded();
    AnotherUser.admit(jvm);
    Child host =
        jvm.spawn(
            AnotherUser.java(jvm, "-Xmx8m", "-XX:-UsePerfData", "-cp", "cases", "demo.Driver"),
            Map.of());
    host.awaitStdout("^ready$");

    for (Jdk tool : List.of(jvm.jdk(), Jdk.BUILD)) {
      assertRefused(
          jvm.run(Jvm.poolscopeCommand(tool, "attach", host.pid(), "port=0")),
          "poolscope: JVM \\d+ has too little heap.* of 8.0 MB .*higher limit.\\s*");
      assertThat(
              jvm.run(Jvm.poolscopeCommand(tool, "doctor", host.pid(), "--watch", "2s"))
                  .succeeded()
                  .stdout())
          .startsWith("Unclear")
          .contains(" in 3 dumps ")
          .doesNotContain("cut short");
    }
    host.awaitExit().succeeded();
  }

  @OnJdk({8, 25})
  void aMetaspaceThatIsNearlyFullIsRefused(Jvm jvm) {
    Host host = launch(jvm, "-XX:+UseSerialGC", "-XX:MaxMetaspaceSize=10m").start();
    Case heap = host.create(FullHeap.class);

    assertRefused(
        jvm.poolscope("attach", host.pid(), "port=0"),
        "(?s).*too little metaspace.* [\\d.]*[1-9][\\d.]* MB of 10.0 MB .*");

    assertUntouched(host, heap);
  }

  /** The host must survive with the least room that is accepted, all of it garbage at first. */
  private static void assertRefusedUntilItJustFits(Jvm jvm, int percent, String... flags) {
    Host host = launch(jvm, "-Xmx64m").flags(flags).start();
    Case heap = host.create(FullHeap.class);
    heap.call("fillTo", percent);

    Exit attach = jvm.poolscope("attach", host.pid(), "port=0");
    do {
      assertRefused(attach, FIGURES);
      assertUntouched(host, heap);
      heap.call("release", missingMegabytes(attach));
      attach = jvm.poolscope("attach", host.pid(), "port=0");
    } while (attach.status() != 0);

    assertThat(heap.call("hasAgentJar")).isEqualTo("true");
    host.awaitListening();
    assertMeasures(host);
  }

  private static int missingMegabytes(Exit refusal) {
    Matcher figures = Pattern.compile(FIGURES).matcher(refusal.stderr());
    assertThat(figures.matches()).isTrue();
    double needed = Double.parseDouble(figures.group("needed"));
    return (int) (needed - Double.parseDouble(figures.group("free"))) + 1;
  }

  private static Launch launch(Jvm jvm, String... flags) {
    return jvm.launch()
        .withoutAgent()
        .flags(
            "-XX:+UnlockExperimentalVMOptions", "-XX:-UseSerialGC", "-XX:+ExitOnOutOfMemoryError")
        .flags(flags);
  }

  private static void assertRefused(Exit command, String message) {
    assertThat(command.stderr()).matches(message);
    assertThat(command.status()).isEqualTo(3);
    assertThat(command.stdout()).isEmpty();
  }

  private static void assertUntouched(Host host, Case heap) {
    assertThat(heap.call("hasAgentJar")).isEqualTo("false");
    assertThat(host.process().stderr()).isEmpty();
  }

  private static void assertAttaches(Host host) {
    assertThat(host.attach().stderr()).as("a warning that nothing was checked").isEmpty();
    assertMeasures(host);
  }

  private static void assertMeasures(Host host) {
    host.create(PlainTasks.class, "plain").call("run", 100);
    Ledger.allCompleted(100).awaitIn(host, "plain");
  }
}
