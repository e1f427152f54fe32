package io.poolscope.it.incidents;

import static org.assertj.core.api.Assertions.assertThat;

import demo.Peer;
import demo.threads.Callers;
import demo.threads.CrossedLocks;
import demo.threads.VirtualCallers;
import io.poolscope.it.harness.Case;
import io.poolscope.it.harness.Child;
import io.poolscope.it.harness.Eventually;
import io.poolscope.it.harness.Exit;
import io.poolscope.it.harness.Host;
import io.poolscope.it.harness.Jvm;
import io.poolscope.it.harness.Launch;
import io.poolscope.it.harness.OnBuildJdk;
import io.poolscope.it.harness.OnEveryJdk;
import io.poolscope.it.harness.OnJdk;
import io.poolscope.it.harness.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** What each real tool writes, read by the shipped jar. */
class ThreadDumpsIT {
  private static Host troubled(Launch launch) {
    Host host = launch.withoutAgent().start();
    host.create(CrossedLocks.class, "monitors", true).call("monitors");
    host.create(CrossedLocks.class, "locks", true).call("reentrantLocks");
    host.create(Callers.class, "listener", Peer.NEVER).call("inListener");
    return host;
  }

  private static void assertDeadlocks(Exit doctor, String... groups) {
    assertThat(doctor.json().where("findings", "rule", "deadlock"))
        .as("%s", doctor)
        .map(found -> found.text("pool"))
        .containsExactlyInAnyOrder(groups);
    assertThat(doctor.json().only("findings", "pool", "listener").text("evidence.frame"))
        .startsWith("demo.Peer.ask(");
    assertThat(doctor.stdout()).doesNotContain("cut short");
  }

  private static Path run(Jvm jvm, String tool, Object... words) throws IOException {
    Exit exit =
        jvm.run(
            Stream.concat(
                    Stream.of(jvm.jdk().tool(tool), "-J-XX:TieredStopAtLevel=1"), Stream.of(words))
                .toList());
    return Files.writeString(jvm.folder().resolve(tool + ".txt"), exit.succeeded().stdout());
  }

  @OnEveryJdk
  void jstackAndJcmd(Jvm jvm) throws IOException {
    Host host = troubled(jvm.launch());

    Eventually.holds(
        () ->
            assertDeadlocks(
                jvm.poolscope("doctor", run(jvm, "jstack", host.pid()), "--json"),
                "monitors",
                "locks"));
    assertDeadlocks(
        jvm.poolscope("doctor", run(jvm, "jstack", "-l", host.pid()), "--json"),
        "monitors",
        "locks");

    Child piped = jvm.spawn(Jvm.poolscopeCommand(jvm.jdk(), "doctor", "-", "--json"), Map.of());
    piped.send(Files.readString(run(jvm, "jcmd", host.pid(), "Thread.print", "-l")));
    Exit exit = piped.awaitExit();
    assertDeadlocks(exit, "monitors", "locks");
    assertThat(exit.status()).isOne();
  }

  @OnJdk({21, 25})
  void onlyDumpToFileHasTheVirtualThreads(Jvm jvm) throws IOException {
    Host host = jvm.launch().withoutAgent().start();
    host.create(VirtualCallers.class, "limited", Peer.NEVER).call("behindSemaphore", 1);

    for (String format : List.of("plain", "json")) {
      List<Path> dumps = new ArrayList<>();
      Eventually.holds(
          () -> {
            dumps.add(jvm.folder().resolve(format + dumps.size()));
            run(
                jvm,
                "jcmd",
                host.pid(),
                "Thread.dump_to_file",
                "-format=" + format,
                dumps.get(dumps.size() - 1));
            Exit doctor =
                jvm.poolscope(Stream.concat(Stream.of("doctor"), dumps.stream()).toArray());
            assertThat(doctor.stdout())
                .matches(
                    "(?s)WARNING \\S+ in limited, cause lock, at the root probably remote-call in demo.Peer.ask.*")
                .doesNotContain("cut short");
          });
    }
    assertThat(jvm.poolscope("doctor", run(jvm, "jstack", host.pid())).stdout())
        .startsWith("Unclear")
        .contains("virtual threads", "Thread.dump_to_file");
  }

  @OnBuildJdk
  void springBootActuator(Jvm jvm) {
    Case actuator =
        troubled(jvm.launch().classPath(Project.libraryCases()))
            .create("demo.libraries.ActuatorDumps");

    Eventually.holds(
        () -> {
          actuator.call("save", "dump.txt", "dump.json");
          for (String dump : List.of("dump.txt", "dump.json")) {
            assertDeadlocks(jvm.poolscope("doctor", dump, "--json"), "monitors", "locks");
          }
        });
  }
}
