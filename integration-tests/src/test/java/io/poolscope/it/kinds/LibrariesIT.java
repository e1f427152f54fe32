package io.poolscope.it.kinds;

import static io.poolscope.it.harness.Mode.ATTACH;
import static io.poolscope.it.harness.Mode.PREMAIN;
import static org.assertj.core.api.Assertions.assertThat;

import demo.kinds.ListeningPool;
import demo.kinds.SpringTasks;
import io.poolscope.it.harness.Case;
import io.poolscope.it.harness.Findings;
import io.poolscope.it.harness.Host;
import io.poolscope.it.harness.Json;
import io.poolscope.it.harness.Jvm;
import io.poolscope.it.harness.Launch;
import io.poolscope.it.harness.Ledger;
import io.poolscope.it.harness.OnBuildJdk;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** Libraries that put wrappers and futures of their own between the application and its pool. */
class LibrariesIT {
  private static Host withGuava(Jvm jvm) {
    return jvm.launch().libraries("guava", "failureaccess", "hadoop-shaded-guava").shared();
  }

  @OnBuildJdk(modes = {PREMAIN, ATTACH})
  void seesThroughGuava(Jvm jvm) {
    Host host = withGuava(jvm);
    Case pool = listens(host, "listening", "");
    pool.call("failAndCatch");
    Failures.await(host, "listening", 4, 2);
  }

  @OnBuildJdk
  void seesThroughAGuavaThatMakesItsExceptionsElsewhere(Jvm jvm) {
    listens(jvm.launch().libraries("guava-33.6", "failureaccess").start(), "newer", "");
  }

  @OnBuildJdk
  void seesThroughAShadedGuava(Jvm jvm) {
    listens(withGuava(jvm), "shaded", "org.apache.hadoop.thirdparty.");
  }

  @OnBuildJdk(modes = {PREMAIN, ATTACH})
  void aScheduleOfGuavasThatDiesIsAnAlarmOnlyIfNobodyReadsItsFuture(Jvm jvm) {
    Host host = withGuava(jvm);
    Case pool = host.create(ListeningPool.class, "unused", "");
    pool.call("endSchedule", "watched", true);
    pool.call("endSchedule", "unwatched", false);

    assertThat(host.awaitAlarm("periodic-task-died", "unwatched").count("evidence.count")).isOne();
    assertThat(host.alarms("watched")).isEmpty();
    Json read = host.get("/failures").only("failures", "pool", "watched");
    assertThat(Stream.of("count", "endedSchedules", "unread").map(read::count))
        .containsExactly(1L, 1L, 0L);
  }

  private static Case listens(Host host, String name, String prefix) {
    Case pool = host.create(ListeningPool.class, name, prefix);
    pool.call("cancelWhileQueued");
    pool.call("failUnread");
    pool.call("failAndRead");
    pool.call("run", 10);

    Json figures = new Ledger(15, 14, 3, 0, 1).awaitIn(host, name);
    assertThat(figures.list("taskTypes"))
        .extracting(type -> type.text("name"))
        .containsExactlyInAnyOrder("Gate", "Invoice", "Refund");
    assertThat(Failures.await(host, name, 3, 2)).allMatch(f -> f.text("task").equals("Refund"));
    return pool;
  }

  @OnBuildJdk
  void seesThroughSpring5(Jvm jvm) {
    annotated(
        jvm.launch()
            .libraries(
                "spring-context",
                "spring-aop",
                "spring-beans",
                "spring-core",
                "spring-jcl",
                "spring-expression"));
  }

  @OnBuildJdk(modes = {PREMAIN, ATTACH})
  void seesThroughSpring6(Jvm jvm) throws IOException {
    try (Stream<Path> jars = Files.list(ShopIT.JAR.resolveSibling("lib"))) {
      annotated(
          jvm.launch()
              .classPath(
                  jars.filter(jar -> jar.getFileName().toString().matches("(spring|micrometer)-.*"))
                      .toArray(Path[]::new)));
    }
  }

  private static void annotated(Launch launch) {
    Host host = launch.attachLate().start();
    Case spring = host.create(SpringTasks.class);
    host.attachIfAbsent();
    spring.call("send", 50);
    spring.call("fail");

    Json mail = new Ledger(53, 53, 3, 0, 0).awaitIn(host, "mailExecutor");
    assertThat(mail.flag("nameStable")).isTrue();
    assertThat(mail.list("taskTypes"))
        .extracting(type -> type.text("name"))
        .containsExactlyInAnyOrder("Mailer.send", "Mailer.bounce", "Mailer.verify");
    // Spring logs what a void method throws, so only the unread future is swallowed.
    Failures.await(host, "mailExecutor", 3, 1);
    host.awaitPool(
        "taskScheduler",
        now -> {
          assertThat(now.only("taskTypes", "name", "Mailer.flush").count("tasks.completed"))
              .isPositive();
          assertThat(now.only("taskTypes", "name", "Mailer.expire").count("tasks.failed"))
              .isPositive();
        });
    keepsMethodsApartOnceOneIsTheBusiest(host, spring);
    // Spring logs each failure and the schedule goes on, so it has neither died nor been swallowed.
    host.awaitAlarm(
        "failing-tasks",
        "taskScheduler",
        found -> assertThat(found.text("summary")).contains("Mailer.expire"));
    assertThat(Findings.everIn(host).alarms("taskScheduler")).hasSize(1);
    assertThat(host.get("/stats").texts("agent.degraded")).isEmpty();
  }

  private static void keepsMethodsApartOnceOneIsTheBusiest(Host host, Case spring) {
    spring.call("send", 50);
    spring.call("fail");
    spring.call("send", 50);

    Json mail = new Ledger(156, 156, 6, 0, 0).awaitIn(host, "mailExecutor");
    assertThat(Ledger.of(mail.only("taskTypes", "name", "Mailer.send")))
        .isEqualTo(Ledger.allCompleted(150));
    assertThat(Ledger.of(mail.only("taskTypes", "name", "Mailer.bounce")))
        .isEqualTo(new Ledger(2, 2, 2, 0, 0));
    assertThat(Ledger.of(mail.only("taskTypes", "name", "Mailer.verify")))
        .isEqualTo(new Ledger(4, 4, 4, 0, 0));
  }
}
