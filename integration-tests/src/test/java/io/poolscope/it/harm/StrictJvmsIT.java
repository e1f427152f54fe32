package io.poolscope.it.harm;

import static io.poolscope.it.harness.Mode.ATTACH;
import static io.poolscope.it.harness.Mode.PREMAIN;
import static org.assertj.core.api.Assertions.assertThat;

import demo.attach.Introspection;
import demo.attach.StuckPool;
import demo.failures.FailedCharge;
import demo.harm.ClassLoadStorm;
import demo.harm.Sandbox;
import demo.harm.ShortMain;
import demo.leaks.ForgottenUser;
import demo.load.PlainTasks;
import io.poolscope.it.harness.Case;
import io.poolscope.it.harness.Exit;
import io.poolscope.it.harness.Host;
import io.poolscope.it.harness.Jvm;
import io.poolscope.it.harness.Launch;
import io.poolscope.it.harness.Ledger;
import io.poolscope.it.harness.OnBuildJdk;
import io.poolscope.it.harness.OnEveryJdk;
import io.poolscope.it.harness.OnJdk;
import io.poolscope.it.harness.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** JVMs that allow little: closed modules, missing modules, verification and security managers. */
class StrictJvmsIT {
  @OnEveryJdk(modes = {PREMAIN, ATTACH})
  void worksWithNoWarningAndLeavesTheJdkClosed(Jvm jvm) throws IOException {
    int release = jvm.jdk().release();
    Path renamed = Files.copy(Project.JAR, jvm.folder().resolve("some agent-1.2.jar"));
    Launch launch = jvm.launch().agentJar(renamed);
    // JDK 8 itself refuses -Xshare:on beside any -javaagent that can retransform.
    if (release > 8 || jvm.mode() == ATTACH) {
      launch.flags(classSharing(jvm));
    }
    if (release >= 24) {
      launch.flags("--sun-misc-unsafe-memory-access=deny");
    }
    Host host = launch.start();

    host.create(ForgottenUser.class, "users").call("leak");

    Ledger.allCompleted(200).awaitIn(host, "users");
    host.awaitAlarm("threadlocal-leak", "users");
    assertThat(host.get("/stats").list("agent.degraded")).isEmpty();
    if (release >= 17) {
      Case self = host.create(Introspection.class);
      assertThat(self.call("canReflectInto", "java.util.concurrent.ThreadPoolExecutor", "workers"))
          .isEqualTo("false");
      assertThat(self.call("canReflectInto", "java.lang.Thread", "threadLocals"))
          .isEqualTo("false");
    }
    boolean jdkWarnsOfAttach = release >= 21 && jvm.mode() == ATTACH;
    assertThat(host.exit().succeeded().stderr().lines())
        .filteredOn(
            line ->
                !(jdkWarnsOfAttach
                    && line.matches(
                        "WARNING: .*(loaded dynamically|serviceability tool|Dynamic loading).*")))
        .allMatch(line -> line.matches("\\S+ [A-Z]+ \\[poolscope] .*"));
  }

  private static String[] classSharing(Jvm jvm) {
    Path java = jvm.jdk().tool("java");
    if (jvm.run(List.of(java, "-Xshare:on", "-version")).status() == 0) {
      return new String[] {"-Xshare:on"};
    }
    String unlock = "-XX:+UnlockDiagnosticVMOptions";
    String archive = "-XX:SharedArchiveFile=" + jvm.folder().resolve("classes.jsa");
    jvm.run(List.of(java, unlock, archive, "-Xshare:dump")).succeeded();
    return new String[] {unlock, archive, "-Xshare:on"};
  }

  @OnEveryJdk
  void wovenClassesVerifyAndLoadFromManyThreadsAtOnce(Jvm jvm) {
    Host host = jvm.launch().flags("-Xshare:off", "-Xverify:all").start();

    assertThat(host.create(ClassLoadStorm.class).call("run")).isEqualTo("[]");
    host.create(FailedCharge.class, "timers", true).call("handle", FailedCharge.Handling.JOIN);

    new Ledger(1, 1, 1, 0, 0).awaitIn(host, "timers");
    assertThat(host.get("/stats").list("agent.degraded")).isEmpty();
    assertThat(host.process().stderr()).doesNotContain("ClassCircularityError", "VerifyError");
  }

  @OnBuildJdk
  void countsOnARuntimeOfTwoModulesAndSaysWhatIsMissing(Jvm jvm) {
    jvm.expectDegraded("java.management");
    Path runtime = jvm.folder().resolve("runtime");
    jvm.run(
            List.of(
                jvm.jdk().tool("jlink"),
                "-J-XX:TieredStopAtLevel=1",
                "--add-modules",
                "java.base,java.instrument",
                "--output",
                runtime))
        .succeeded();
    Host host = jvm.launch().java(runtime.resolve("bin/java")).start();

    host.create(PlainTasks.class, "plain").call("run", 100);
    host.create(StuckPool.class, "stuck");

    Ledger.allCompleted(100).awaitIn(host, "plain");
    host.awaitTicks("stuck", 3);
    assertThat(host.get("/stats").texts("agent.degraded"))
        .anyMatch(sentence -> sentence.contains("java.management"));
    assertThat(host.exit().succeeded().stderr()).doesNotContain("NoClassDefFoundError");
  }

  @OnJdk({8, 17})
  void throwsNothingIntoAnApplicationThatInstallsASecurityManager(Jvm jvm) {
    Host host = jvm.launch().start();

    assertThat(host.create(Sandbox.class).call("run", "boxed"))
        .isEqualTo("[java.lang.IllegalStateException: its own]");

    new Ledger(100, 100, 50, 0, 0).awaitIn(host, "boxed");
    host.awaitTicks("boxed", 1);
  }

  @OnJdk({8, 17})
  void letsAnApplicationRunThatStartsUnderASecurityManager(Jvm jvm) {
    Exit exit =
        jvm.run(jvm.launch().flags("-Djava.security.manager").program(ShortMain.class).command());

    assertThat(exit.succeeded().stdout()).isEqualTo("ready\n");
  }
}
