package io.poolscope.it.doctor;

import static io.poolscope.it.harness.Mode.ATTACH;
import static io.poolscope.it.harness.Mode.PREMAIN;
import static org.assertj.core.api.Assertions.assertThat;

import demo.failures.EveryTaskFails;
import demo.threads.Callers;
import demo.threads.CrossedLocks;
import demo.threads.Endpoints;
import demo.threads.WholeJvm;
import io.poolscope.it.harness.Case;
import io.poolscope.it.harness.Exit;
import io.poolscope.it.harness.Findings;
import io.poolscope.it.harness.Host;
import io.poolscope.it.harness.Json;
import io.poolscope.it.harness.Jvm;
import io.poolscope.it.harness.OnBuildJdk;
import io.poolscope.it.harness.OnEveryJdk;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;

/** One verdict on the whole JVM, in every view. */
class VerdictIT {
  @OnEveryJdk
  void aJvmWithNoPoolIsHealthyAndSaysWhatWasSeen(Jvm jvm) {
    Host host = jvm.launch().withoutAgent().start();

    assertThat(
            jvm.poolscope("doctor", host.pid(), "--watch", "1s", "--fail-on", "info")
                .succeeded()
                .stdout())
        .matches(
            "Healthy: nothing is wrong; \\d+ threads, \\d+ stacks and 0 pools of demo.Driver watched for .*\\R");
  }

  @OnBuildJdk(modes = {PREMAIN, ATTACH})
  @Tag("soak")
  void everyViewShowsTheGroupsAndTheirFindings(Jvm jvm) {
    Host host = jvm.launch().attachLate().start();
    host.create(CrossedLocks.class, "transfers", true).call("monitors");
    host.create(WholeJvm.class).call("takeForEver", "loops");
    host.create(WholeJvm.class).call("plainThread", "loops-9");
    host.attachIfAbsent();

    Exit doctor = jvm.poolscope("doctor", host.pid());
    assertThat(doctor.status()).isEqualTo(1);
    assertThat(doctor.stdout())
        .startsWith("CRITICAL deadlock in transfers, cause lock; ")
        .contains("CrossedLocks.debit(", "CrossedLocks.credit(");

    Json stats =
        host.await(
            "/stats?history=5",
            now -> {
              assertThat(now.only("threadGroups", "name", "transfers").count("threads.working"))
                  .isEqualTo(2);
              assertThat(now.only("pools", "name", "loops").count("threads.awaitingWork"))
                  .isEqualTo(8);
              assertThat(
                      Stream.concat(now.list("pools").stream(), now.list("threadGroups").stream())
                          .mapToLong(row -> row.count("threads.size"))
                          .sum())
                  .as("every thread belongs to a row")
                  .isEqualTo(now.count("jvm.threads"));
            });
    Json group = stats.only("threadGroups", "name", "transfers");
    List<Json> time = group.list("time");
    // An agent that was there before the deadlock may have seen the threads on their way into it.
    assertThat(jvm.mode() == ATTACH ? time : time.subList(0, 2))
        .hasSize(2)
        .containsExactlyElementsOf(group.where("time", "cause", "lock"));
    assertThat(group.texts("history.threads")).containsExactly("2", "2", "2", "2", "2");
    assertThat(stats.list("pools")).map(pool -> pool.text("name")).containsExactly("loops");
    assertThat(stats.only("threadGroups", "name", "loops~threads").flag("quiet")).isTrue();
    assertThat(stats.number("jvm.gcShare")).isBetween(0.0, 1.0);

    assertThat(jvm.poolscope("stats", host.pid()).succeeded().stdout())
        .containsPattern("(?m)^loops +0/8 .* 8 waiting for work$")
        .containsPattern("(?m)^transfers +2/2 .* lock in CrossedLocks\\.")
        .containsPattern("(?m)^\\d+ quiet thread groups: ");
    assertThat(jvm.poolscope("stats", host.pid(), "transfers").succeeded().stdout())
        .contains("size 2, working 2, idle 0", "at demo.threads.CrossedLocks.debit(");
    assertThat(jvm.poolscope("top", host.pid()).succeeded().stdout())
        .contains("1 thread group needs attention.", "!! transfers");
    assertThat(jvm.poolscope("top", host.pid(), "transfers").succeeded().stdout())
        .contains("CRITICAL deadlock in transfers", "size 2");
    assertThat(host.text("/metrics"))
        .contains(
            "poolscope_thread_group_working_threads{group=\"transfers\"} 2\n",
            "poolscope_findings{pool=\"transfers\",rule=\"deadlock\",severity=\"critical\"} 1\n",
            "\npoolscope_jvm_threads ");
    Json report = host.get("/report");
    assertThat(report.text("verdict")).isEqualTo("critical");
    assertThat(report.only("threadGroups", "name", "transfers").list("places")).hasSize(2);
    assertThat(host.requestWithToken("PATCH", "/pools/transfers", "{\"core\": 4}").statusCode())
        .isEqualTo(404);
  }

  @OnBuildJdk
  void aGroupThatIsFullyBusyInQuickCallsIsUnclear(Jvm jvm) {
    Host host = jvm.launch().start();
    host.create(Callers.class, "hands", 1500).call("onHandMadePool");
    host.awaitVerdict("unclear");

    assertThat(jvm.poolscope("doctor", host.pid(), "--watch", "1s").succeeded().stdout())
        .startsWith("Unclear: ")
        .contains("hands: All of its 8 threads", "Callers.reserveStock(", "look at");
    assertThat(jvm.poolscope("doctor", host.pid(), "--watch", "1s", "--fail-on", "info").status())
        .isEqualTo(1);
    assertThat(jvm.poolscope("top", host.pid()).stdout()).contains("Unclear. hands: ");
  }

  @OnBuildJdk(modes = {PREMAIN, ATTACH})
  @Tag("soak")
  void aSlowEndpointIsASlowdownOrWithNoPastUnclear(Jvm jvm) {
    Host host =
        jvm.launch().libraries("tomcat-embed-core", "tomcat-annotations-api").attachLate().start();
    Case shop = host.create(Endpoints.class);
    if (jvm.mode() == PREMAIN) {
      host.assertQuiet("http-nio-127.0.0.1-auto-1-exec");
      host.awaitVerdict("healthy");
      shop.call("slowSearch");
      host.awaitAlarm(
          "slowdown",
          "http-nio-127.0.0.1-auto-1-exec",
          found -> assertThat(found.text("summary")).contains("Endpoints.search("));
    } else {
      shop.call("slowSearch");
      host.attach();
      assertThat(host.awaitVerdict("unclear").texts("unclear"))
          .anySatisfy(
              sentence -> assertThat(sentence).contains("busy workers", "%", "Endpoints.search("));
    }
  }

  @OnBuildJdk
  void groupsPastTheLimitAreSummed(Jvm jvm) {
    Host host = jvm.launch().start();
    host.create(WholeJvm.class).call("manyNames", 260);

    Json stats =
        host.await(
            "/stats",
            now -> {
              // Unwatched, the looks at so many new threads can come 30 s apart.
              host.get("/findings");
              assertThat(now.only("threadGroups", "name", "~other-threads").count("threads.size"))
                  .isGreaterThanOrEqualTo(60);
            });
    assertThat(stats.list("threadGroups")).hasSizeLessThanOrEqualTo(201);
    host.awaitVerdict("healthy");
  }

  @OnBuildJdk
  void aSuiteWhoseTasksFailOnPurposePassesTheCheck(Jvm jvm) {
    Path report = jvm.folder().resolve("suite.json");
    Host host = jvm.launch().option("report", report).start();
    host.create(EveryTaskFails.class, "suite", 1).call("andIsRead");
    host.awaitAlarm("failing-tasks", "suite");
    host.exit();

    assertThat(jvm.poolscope("check", report).succeeded().stdout())
        .contains("INFO failing-tasks in suite")
        .doesNotContain("pools only");
  }

  @OnBuildJdk(modes = {PREMAIN, ATTACH})
  @Tag("soak")
  void aStopOfTheWholeJvmIsRecordedAndMakesNoTaskStuck(Jvm jvm) {
    Host host = jvm.launch().start();
    host.create(WholeJvm.class).call("steps", "steps");
    host.awaitPool("steps", pool -> assertThat(pool.count("tasks.completed")).isGreaterThan(10));

    String signal = "kill -STOP %1$d; sleep 25; kill -CONT %1$d".formatted(host.pid());
    jvm.run(List.of("sh", "-c", signal)).succeeded();

    host.await("/stats", stats -> assertThat(stats.number("jvm.stallShare")).isGreaterThan(0.3));
    host.awaitTicks("steps", 15);
    assertThat(Findings.everIn(host).alarms()).isEmpty();
    assertThat(host.awaitVerdict("healthy").texts("blindSpots"))
        .anyMatch(sentence -> sentence.startsWith("The whole JVM stood still for 2"));
  }
}
