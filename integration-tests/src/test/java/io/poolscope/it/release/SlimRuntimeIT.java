package io.poolscope.it.release;

import static org.assertj.core.api.Assertions.assertThat;

import demo.doctor.Starvation;
import demo.fleet.Orders;
import io.poolscope.it.harness.Case;
import io.poolscope.it.harness.Exit;
import io.poolscope.it.harness.Host;
import io.poolscope.it.harness.Jvm;
import io.poolscope.it.harness.Mode;
import io.poolscope.it.harness.OnBuildJdk;
import io.poolscope.it.harness.OnJdk;
import io.poolscope.it.harness.Project;
import io.poolscope.it.harness.Required;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Assumptions;

/**
 * The jar alone in a folder, with a runtime that has no tools, on a service that has only that
 * runtime too.
 */
class SlimRuntimeIT {
  /** The classes and the JDK are bound into it, since they may lie under /tmp themselves. */
  private static final String WITH_OWN_TMP =
      """
      set -e
      mkdir own && mount -t tmpfs none own && mkdir own/tmp
      for kept in "$CLASSES" "$JDK"; do
        mkdir -p "own$kept" && mount --bind "$kept" "own$kept"
      done
      mount --rbind own/tmp /tmp
      exec "$0" "$@"
      """;

  private static Path jlink(Jvm jvm, String modules) throws IOException {
    Files.copy(
        Project.JAR, Files.createDirectory(jvm.folder().resolve("empty")).resolve("poolscope.jar"));
    jvm.run(List.of(jvm.jdk().tool("jlink"), "--add-modules", modules, "--output", "runtime"))
        .succeeded();
    return jvm.folder().resolve("runtime/bin/java");
  }

  private static Exit command(Jvm jvm, List<Object> java, Object... words) {
    return jvm.run(
        Stream.of(
                java,
                List.of("-XX:TieredStopAtLevel=1", "-jar", "empty/poolscope.jar"),
                List.of(words))
            .flatMap(List::stream)
            .toList());
  }

  @OnJdk(
      value = {17, 21, 25},
      modes = Mode.ATTACH)
  void everyCommandWorks(Jvm jvm) throws IOException {
    jvm.expectDegraded("java.management");
    Path java = jlink(jvm, "java.base,java.instrument");
    List<Object> slim = List.of(java);
    Host host = jvm.launch().java(java).withoutAgent().start();
    Case orders = host.create(Orders.class, "orders");
    orders.call("overload");
    long pid = host.pid();

    assertThat(command(jvm, slim, "list").succeeded().stdout()).contains(pid + " ");
    command(jvm, slim, "attach", pid, "port=0").succeeded();
    Exit doctor = command(jvm, slim, "doctor", pid, "--watch", "2s");
    assertThat(doctor.status()).as("%s", doctor).isEqualTo(1);
    assertThat(doctor.stdout()).contains(" in orders");
    command(jvm, slim, "resize", pid, "orders", "--core=4", "--max=4").succeeded();
    assertThat(orders.call("sizes")).startsWith("4/4");
    if (jvm.jdk().release() == 17) {
      for (String name :
          List.of("stats", "top", "failures", "leaks", "incidents", "changes", "token")) {
        assertThat(command(jvm, slim, name, pid).succeeded().stdout()).as(name).isNotBlank();
      }
      command(jvm, slim, "advise", pid, "orders").succeeded();
      command(jvm, slim, "revert", pid, 1).succeeded();
      command(jvm, slim, "report", pid, "-o", "report.json").succeeded();
      command(jvm, slim, "report", "report.json", "-o", "report.html").succeeded();
      command(
              jvm,
              slim,
              "check",
              "report.json",
              "--write-baseline",
              "known.txt",
              "--junit-xml",
              "result.xml")
          .succeeded();
    }
    command(jvm, slim, "detach", pid).succeeded();
    assertThat(host.process().stdout()).doesNotContain("Full thread dump");
  }

  @OnBuildJdk(modes = Mode.ATTACH)
  void aRuntimeThatCanLoadNoAgentIsJudgedFromItsDumps(Jvm jvm) throws IOException {
    Path java = jlink(jvm, "java.base");
    Host host = jvm.launch().java(java).withoutAgent().start();
    host.create(Starvation.class).call("children", "two", 2);

    Exit attach = command(jvm, List.of(java), "attach", host.pid());
    assertThat(attach.status()).isEqualTo(3);
    assertThat(attach.stderr()).contains("without the module java.instrument");
    assertThat(command(jvm, List.of(java), "doctor", host.pid(), "--watch", "4s").stdout())
        .contains("in 3 dumps", "demo.doctor.Starvation");
  }

  /** The service has a /tmp of its own, and the command finds no shell. */
  @OnJdk(
      value = {17, 21, 25},
      modes = Mode.ATTACH)
  void betweenContainersWithNoShell(Jvm jvm) throws IOException {
    Path unshare = Required.program("unshare");
    Assumptions.assumeTrue(
        jvm.run(List.of(unshare, "--mount", "true")).status() == 0,
        "This user may not make a mount namespace");
    Files.copy(
        Project.JAR, Files.createDirectory(jvm.folder().resolve("empty")).resolve("poolscope.jar"));
    Host host =
        jvm.launch()
            .through(unshare, "--mount", "sh", "-c", WITH_OWN_TMP)
            .environment("CLASSES", Project.CASES.toString())
            .environment("JDK", jvm.jdk().home().toString())
            .withoutAgent()
            .start();
    assertThat(Files.isSameFile(Path.of("/proc/" + host.pid() + "/root/tmp"), Path.of("/tmp")))
        .isFalse();
    List<Object> noShell =
        List.of(
            unshare,
            "--mount",
            "sh",
            "-c",
            "mount --bind /dev/null /bin/sh && exec \"$0\" \"$@\"",
            jvm.jdk().tool("java"),
            "--limit-modules",
            "java.base");

    Exit attach = command(jvm, noShell, "attach", host.pid(), "port=0");

    if (jvm.jdk().release() >= 21) {
      assertThat(attach.succeeded().stdout()).startsWith("http://127.0.0.1:");
    } else {
      assertThat(attach.stderr()).contains("no /bin/sh", "kubectl debug");
      assertThat(
              command(
                      jvm,
                      List.of(jvm.jdk().tool("java"), "--limit-modules", "java.base"),
                      "attach",
                      host.pid(),
                      "port=0")
                  .succeeded()
                  .stdout())
          .startsWith("http://127.0.0.1:");
    }
  }
}
