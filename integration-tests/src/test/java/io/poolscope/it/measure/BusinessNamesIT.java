package io.poolscope.it.measure;

import static org.assertj.core.api.Assertions.assertThat;

import demo.names.NamedJobs;
import io.poolscope.it.harness.Case;
import io.poolscope.it.harness.Host;
import io.poolscope.it.harness.Json;
import io.poolscope.it.harness.Jvm;
import io.poolscope.it.harness.Launch;
import io.poolscope.it.harness.Mode;
import io.poolscope.it.harness.OnBuildJdk;
import io.poolscope.it.harness.OnEveryJdk;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;

/** Tasks go by the names that their fields or beans give them. */
class BusinessNamesIT {
  private static Host start(Jvm jvm, String fields) throws IOException {
    configure(jvm, fields);
    return jvm.launch().option("config", "names.yaml").start();
  }

  private static void configure(Jvm jvm, String fields) throws IOException {
    jvm.write("names.yaml", "names:\n  task-fields: {" + fields + "}\n");
  }

  /** Each as its name, and its tasks that were submitted, completed and failed. */
  private static List<String> types(Json pool) {
    return pool.list("taskTypes").stream()
        .map(
            type ->
                "%s %d/%d/%d"
                    .formatted(
                        type.text("name"),
                        type.count("tasks.submitted"),
                        type.count("tasks.completed"),
                        type.count("tasks.failed")))
        .toList();
  }

  @OnEveryJdk(modes = {Mode.PREMAIN, Mode.ATTACH})
  void countsWaitsFailuresAndFindingsGoByTheField(Jvm jvm) throws IOException {
    Host host = start(jvm, "\"demo.names.NamedJobs$Job\": kind, Export: format");
    Case jobs = host.create(NamedJobs.class, "jobs");
    jobs.call("run", "send-sms", 30_000);
    jobs.call("run", "同步订单", 2);
    jobs.call("run", "bad-mail", 3);
    jobs.call("runWithoutKind");
    jobs.call("export");

    host.awaitPool(
        "jobs",
        pool -> {
          assertThat(types(pool))
              .containsExactlyInAnyOrder(
                  "send-sms 30000/30000/0",
                  "同步订单 2/2/0",
                  "bad-mail 3/3/3",
                  "Job 1/1/0",
                  "PDF 1/1/0");
          assertThat(pool.only("taskTypes", "name", "同步订单").count("queueWait.samples"))
              .isEqualTo(2);
        });
    host.await(
        "/findings",
        all ->
            assertThat(all.only("findings", "rule", "swallowed-exception").text("evidence.task"))
                .isEqualTo("bad-mail"));
    assertThat(host.text("/metrics")).contains("task=\"send-sms\"");
  }

  @OnEveryJdk
  void namesHoldFromTheFirstTaskOfMain(Jvm jvm) throws IOException {
    configure(jvm, "Job: kind");
    Launch launch =
        jvm.launch()
            .option("config", "names.yaml")
            .option("report", "exit.json")
            .option("port", "off");

    jvm.run(launch.program(NamedJobs.class.getName()).command()).succeeded();

    Json report = Json.parse(Files.readString(jvm.folder().resolve("exit.json")));
    assertThat(types(report.only("pools", "name", "jobs")))
        .singleElement()
        .asString()
        .startsWith("first 3/");
  }

  @OnBuildJdk
  void aWrongFieldIsSaidAnEditHoldsAtOnceAndNamesHaveALimit(Jvm jvm) throws IOException {
    jvm.expectDegraded("past 50 names");
    Host host = start(jvm, "Job: knid");
    Case jobs = host.create(NamedJobs.class, "jobs");
    jobs.call("run", "early", 5);
    assertThat(host.get("/stats").texts("agent.degraded"))
        .singleElement()
        .asString()
        .contains("NamedJobs$Job has no String or enum field knid");

    configure(jvm, "Job: kind");
    host.await("/stats", stats -> assertThat(stats.texts("agent.degraded")).isEmpty());
    jobs.call("runDistinct", 300);

    host.awaitPool(
        "jobs",
        pool -> assertThat(types(pool)).hasSize(51).contains("order 49 1/1/0", "Job 255/255/0"));
    assertThat(host.get("/stats").texts("agent.degraded"))
        .singleElement()
        .asString()
        .contains("past 50 names");
  }

  @OnBuildJdk
  void beansThatInheritOneMethodAreATypeEach(Jvm jvm) {
    Host host =
        jvm.launch()
            .libraries(
                "spring-context",
                "spring-core",
                "spring-beans",
                "spring-aop",
                "spring-expression",
                "spring-jcl")
            .start();
    host.create("demo.names.InheritedHandlers", "handlers");

    host.awaitPool(
        "handlers",
        pool ->
            assertThat(types(pool))
                .containsExactlyInAnyOrder("SmsHandler.handle 1/1/0", "MailHandler.handle 2/2/0"));
  }
}
