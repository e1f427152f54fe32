package io.poolscope.it.doctor.cases;

import static io.poolscope.it.harness.table.CaseRow.faulty;
import static org.assertj.core.api.Assertions.assertThat;

import demo.doctor.Contention;
import demo.doctor.SlowDatabase;
import demo.doctor.SlowService;
import io.poolscope.it.harness.Json;
import io.poolscope.it.harness.table.CaseRow;
import io.poolscope.it.harness.table.CaseRun;
import java.util.List;
import java.util.stream.Stream;

/** Backlogs whose workers wait in real libraries, or for a lock. */
final class CauseCases {
  private CauseCases() {}

  static Stream<CaseRow> rows() {
    return Stream.of(
        database("borrowing", 6, 1)
            .cause("db-connection")
            .summary("HikariCP")
            .frame("demo.doctor.SlowDatabase.save")
            .atOnce()
            .advice("More threads will not help")
            .then(CauseCases::getsNoSizeAndHasItsTimeSplit),
        database("querying", 2, 2)
            .noteInDumps()
            .cause("db-query")
            .summary("PostgreSQL")
            .frame("demo.doctor.SlowDatabase.saveOrder"),
        client("url")
            .noteInDumps()
            .call("urlConnection", "url")
            .cause("remote-call")
            .summary("HttpURLConnection"),
        client("jdk")
            .noteInDumps()
            .onEveryJdkFrom(11)
            .call("jdkHttpClient", "jdk")
            .cause("remote-call")
            .summary("JDK HttpClient"),
        apache("five-leasing", "apache5", 6, 1).cause("client-connection"),
        apache("five-calling", "apache5", 2, 2).noteInDumps().cause("remote-call"),
        apache("four-leasing", "apache4", 6, 1).cause("client-connection"),
        apache("four-calling", "apache4", 2, 2).noteInDumps().cause("remote-call"),
        lock("monitor", "onMonitor")
            .summary("Contention@")
            .frame("demo.doctor.Contention.reserveStock"),
        lock("reentrant", "onReentrantLock")
            .summary("ReentrantLock")
            .frame("demo.doctor.Contention.postEntry"));
  }

  private static CaseRow backlog(String pool) {
    return faulty(pool, "backlog").onEveryJdk().alsoInDumps();
  }

  private static CaseRow database(String pool, int threads, int connections) {
    return backlog(pool)
        .libraries("HikariCP", "slf4j-api", "postgresql")
        .step(
            run ->
                run.create(SlowDatabase.class, run.server(Postgres.class, Postgres::start).url()))
        .call("load", pool, threads, connections);
  }

  /** The one program has all clients, so it needs all their libraries. */
  private static CaseRow client(String pool) {
    return backlog(pool)
        .libraries("httpclient5", "httpcore5", "httpcore5-h2", "slf4j-api")
        .libraries("httpclient", "httpcore", "commons-logging")
        .program(SlowService.class)
        .frame("demo.doctor.SlowService.");
  }

  private static CaseRow apache(String pool, String version, int threads, int connections) {
    return client(pool).call(version, pool, threads, connections).summary("Apache HttpClient");
  }

  private static CaseRow lock(String pool, String method) {
    return backlog(pool)
        .program(Contention.class)
        .call(method, pool, 4)
        .cause("lock")
        .evidence("holderCause", "sleep")
        .finding(found -> assertThat(found.text("evidence.holder")).startsWith(pool + "-"));
  }

  private static void getsNoSizeAndHasItsTimeSplit(CaseRun run) {
    Json advice = run.host().get("/pools/borrowing/advice");
    assertThat(advice.isNull("recommended")).as("%s", advice).isTrue();

    // Five of the six workers borrow, and one queries.
    run.host()
        .awaitPool(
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
}
