package io.poolscope.it.doctor;

import static org.assertj.core.api.Assertions.assertThat;

import demo.doctor.Contention;
import demo.doctor.SlowDatabase;
import demo.doctor.SlowService;
import demo.doctor.Starvation;
import io.poolscope.it.harness.Case;
import io.poolscope.it.harness.Host;
import io.poolscope.it.harness.Json;
import io.poolscope.it.harness.Jvm;
import io.poolscope.it.harness.OnBuildJdk;
import io.poolscope.it.harness.OnEveryJdk;
import java.io.IOException;
import java.util.List;

class CausesIT {
  // In their first seconds the workers really are elsewhere: they load the client's classes.
  private static Json backlog(Host host, String pool, String cause, String library, String frame) {
    return host.awaitAlarm(
        "backlog",
        pool,
        finding -> {
          assertThat(finding.text("cause")).as("%s", finding).isEqualTo(cause);
          assertThat(finding.text("summary")).contains(library);
          assertThat(finding.text("evidence.frame")).startsWith("demo.doctor." + frame);
        });
  }

  @OnEveryJdk
  void realLibrariesGiveTheirCauses(Jvm jvm) throws IOException {
    try (Postgres postgres = Postgres.start(jvm)) {
      Host host =
          jvm.launch()
              .libraries("HikariCP", "slf4j-api", "postgresql")
              .libraries("httpclient5", "httpcore5", "httpcore5-h2")
              .libraries("httpclient", "httpcore", "commons-logging")
              .start();
      try {
        startLoads(host, postgres, jvm.jdk().release() >= 11);
        checkDatabase(host);
        checkClients(host, jvm.jdk().release() >= 11);
        checkLocks(host);
        host.exit();
      } finally {
        host.process().close();
      }
    }
  }

  private static void startLoads(Host host, Postgres postgres, boolean hasHttpClient) {
    Case database = host.create(SlowDatabase.class, postgres.url());
    database.call("load", "borrowing", 6, 1);
    database.call("load", "querying", 2, 2);
    Case service = host.create(SlowService.class);
    service.call("urlConnection", "url");
    service.call("apache5", "five-leasing", 6, 1);
    service.call("apache5", "five-calling", 2, 2);
    service.call("apache4", "four-leasing", 6, 1);
    service.call("apache4", "four-calling", 2, 2);
    if (hasHttpClient) {
      service.call("jdkHttpClient", "jdk");
    }
    Case contention = host.create(Contention.class);
    contention.call("onMonitor", "monitor", 4);
    contention.call("onReentrantLock", "reentrant", 4);
  }

  private static void checkDatabase(Host host) {
    Json borrowing = backlog(host, "borrowing", "db-connection", "HikariCP", "SlowDatabase.save");
    assertThat(borrowing.text("advice")).startsWith("More threads will not help");
    Json advice = host.get("/pools/borrowing/advice");
    assertThat(advice.isNull("recommended")).as("%s", advice).isTrue();
    backlog(host, "querying", "db-query", "PostgreSQL", "SlowDatabase.saveOrder");

    // Five of the six workers borrow, and one queries.
    host.awaitPool(
        "borrowing",
        pool -> {
          for (Json owner : List.of(pool, pool.list("taskTypes").get(0))) {
            assertThat(owner.only("time", "cause", "db-connection").number("share"))
                .isBetween(0.75, 0.9);
          }
          assertThat(pool.list("workers"))
              .allSatisfy(
                  worker ->
                      assertThat(worker.texts("sample.stack"))
                          .anyMatch(line -> line.contains("SlowDatabase.saveOrder")));
        });
  }

  private static void checkClients(Host host, boolean hasHttpClient) {
    backlog(host, "url", "remote-call", "HttpURLConnection", "SlowService.");
    for (String version : List.of("four", "five")) {
      backlog(host, version + "-leasing", "client-connection", "Apache HttpClient", "SlowService.");
      backlog(host, version + "-calling", "remote-call", "Apache HttpClient", "SlowService.");
    }
    if (hasHttpClient) {
      backlog(host, "jdk", "remote-call", "JDK HttpClient", "SlowService.");
    }
  }

  private static void checkLocks(Host host) {
    backlog(host, "monitor", "lock", "Contention@", "Contention.reserveStock");
    backlog(host, "reentrant", "lock", "ReentrantLock", "Contention.postEntry");
    for (String pool : List.of("monitor", "reentrant")) {
      host.awaitAlarm(
          "backlog",
          pool,
          finding -> {
            assertThat(finding.text("evidence.holder")).startsWith(pool + "-");
            assertThat(finding.text("evidence.holderCause")).isEqualTo("sleep");
          });
    }
  }

  @OnBuildJdk
  void runtimeWithoutManagementStillGivesCausesAndSaysWhatIsMissing(Jvm jvm) {
    jvm.expectDegraded("java.management");
    Host host = jvm.launch().flags("--limit-modules", "java.base,java.instrument").start();
    host.create(Contention.class).call("onMonitor", "monitor", 4);
    host.create(Starvation.class).call("children", "two", 2);

    backlog(host, "monitor", "lock", "blocked on a lock", "Contention.reserveStock");
    host.awaitAlarm("starvation-deadlock", "two");
    assertThat(jvm.poolscope("doctor", host.url(), "--watch", "1s").stdout())
        .contains("What the doctor could not see", "no lock holders");
  }
}
