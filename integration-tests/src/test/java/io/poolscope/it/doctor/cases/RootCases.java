package io.poolscope.it.doctor.cases;

import static io.poolscope.it.harness.table.CaseRow.faulty;
import static org.assertj.core.api.Assertions.assertThat;

import demo.doctor.SlowDatabase;
import demo.roots.ChildProcesses;
import demo.roots.Intermediaries;
import demo.roots.NeverGivenBack;
import demo.roots.RateLimited;
import demo.roots.ShippedLogs;
import demo.roots.Storefront;
import io.poolscope.it.harness.Json;
import io.poolscope.it.harness.Mode;
import io.poolscope.it.harness.table.CaseRow;
import io.poolscope.it.harness.table.CaseRun;
import io.poolscope.it.harness.table.Sharing;
import java.util.List;
import java.util.stream.Stream;

/** Waits that lead on to other threads, or to a limit that more threads do not lift. */
final class RootCases {
  private static final Sharing SHARING = new Sharing("roots", 20);
  private static final String NO_USE = "More threads will not help";
  private static final String WAREHOUSE = "Intermediaries.askWarehouse(";

  private RootCases() {}

  static Stream<CaseRow> rows() {
    return Stream.of(
        behind(backlog("direct").noteInDumps().onEveryJdk(), "direct", "direct", 300)
            .chain("remote-call")
            .then(run -> namesThePeer(run, "port")),
        behind(twin("quick"), "quick", "direct", 1),
        behind(faulty("named", "backlog"), "named", "direct", 300)
            .alone(launch -> launch.option("app-packages", "com.acme;demo.roots"))
            .frame("demo.roots." + WAREHOUSE),
        behind(backlog("nested"), "nested", "behindTwoLocks", 300)
            .chain("lock", "lock", "remote-call")
            .summary("nested-auditor", "Intermediaries.audit(")
            .advice(NO_USE + ". Start at the root")
            .finding(found -> isInferred(found, false)),
        behind(twin("loose"), "loose", "behindTwoLocks", 0),
        behind(backlog("cache"), "cache", "behindACache", 1000)
            .chain("subtask", "remote-call")
            .summary("probably", WAREHOUSE)
            .finding(found -> isInferred(found, true)),
        behind(twin("warm"), "warm", "behindACache", 1),
        behind(backlog("permits"), "permits", "behindASemaphore", 300)
            .chain("lock", "remote-call")
            .summary("probably", WAREHOUSE),
        behind(twin("permitted"), "permitted", "behindASemaphore", 1),
        behind(backlog("outbox").noteInDumps(), "outbox", "behindAFullQueue", 300)
            .chain("subtask", "remote-call")
            .summary("full queue", "outbox-sender", WAREHOUSE)
            .advice(NO_USE),
        behind(twin("posted"), "posted", "behindAFullQueue", 1),
        behind(backlog("front").noteInDumps(), "front", "behindAnotherPool", 300)
            .chain("subtask", "remote-call")
            .otherPools("front-calls")
            .advice("More threads help only if")
            .summary(WAREHOUSE),
        behind(twin("served"), "served", "behindAnotherPool", 1),
        behind(backlog("baskets").noteInDumps(), "baskets", "inParallelStreams", 300)
            .chain("subtask", "remote-call")
            .summary("Intermediaries.checkBasket(", "common pool", WAREHOUSE)
            .advice(NO_USE),
        behind(twin("light-baskets"), "light-baskets", "inParallelStreams", 0),
        taken(backlog("prices"), "prices", false, "lockByAnotherPool")
            .evidence("leak", "idle-holder")
            .summary("prices-import-1", "left locked"),
        taken(twin("unlocked"), "unlocked", true, "lockByAnotherPool"),
        taken(backlog("orphaned"), "orphaned", false, "lockByAThreadThatEnds")
            .evidence("leak", "dead-holder"),
        // Only the live agent can see that no task is to complete that future.
        taken(
                ThreadCases.incident("unanswered", "backlog").sharing(SHARING),
                "unanswered",
                false,
                "answers")
            .cause("unknown")
            .summary("no task", "NeverGivenBack.awaitAnswer("),
        taken(twin("answered"), "answered", true, "answers"),
        taken(
                backlog("borrowed").modes(Mode.ATTACH).sharing(Sharing.ALONE),
                "borrowed",
                false,
                "connections")
            .chain("db-connection")
            .evidence("leak", "unused-connections")
            .then(RootCases::isToldInTheVerdict),
        taken(twin("returned"), "returned", true, "connections"),
        reports(backlog("checkout"), "checkout", "4")
            .chain("db-connection", "db-query")
            .summary("SlowDatabase.monthlyReport(", "checkout-reports")
            .finding(found -> assertThat(root(found).text("peer")).startsWith("127.0.0.1:")),
        reports(twin("quick-checkout"), "quick-checkout", "0.01"),
        backlog("sms")
            .libraries("guava")
            .program(RateLimited.class, "sms", 10)
            .cause("rate-limit")
            .advice(NO_USE)
            .then(
                run ->
                    assertThat(run.host().get("/pools/sms/advice").isNull("recommended")).isTrue()),
        twin("few-sms").libraries("guava").program(RateLimited.class, "few-sms", 1000),
        logs(backlog("logged"), "logged", 300)
            .chain("logging", "remote-call")
            .summary("ShippedLogs.placeOrder(", "Shipper.append(")
            .finding(found -> assertThat(found.text("advice")).doesNotContain("asynchronous")),
        logs(twin("shipped"), "shipped", 1),
        ThreadCases.incident("convert", "stuck-task")
            .sharing(SHARING)
            .program(ChildProcesses.class, "convert")
            .noteInDumps()
            .call("awaitEnd", "yes")
            .cause("child-process"),
        twin("converted")
            .program(ChildProcesses.class, "converted")
            .attachHere()
            .call("awaitEnd", "true"),
        backlog("probe")
            .noteInDumps()
            .onEveryJdk()
            .program(ChildProcesses.class, "probe")
            .call("readOutput", "1", 300)
            .cause("child-process"),
        twin("probed").program(ChildProcesses.class, "probed").call("readOutput", "0", 1000),
        storefront(backlog("web"), "web", 2000)
            .finding(RootCases::entersThroughReviews)
            .then(run -> namesThePeer(run, "reviewsPort")),
        storefront(twin("quick-web"), "quick-web", 10));
  }

  private static CaseRow backlog(String pool) {
    return ThreadCases.incident(pool, "backlog").sharing(SHARING).alsoInDumps();
  }

  private static CaseRow twin(String pool) {
    return ThreadCases.twin(pool).modes(Mode.PREMAIN).sharing(SHARING);
  }

  private static CaseRow behind(CaseRow row, String pool, String method, int millis) {
    return row.libraries("guava", "failureaccess")
        .program(Intermediaries.class, pool, millis)
        .call(method);
  }

  private static CaseRow taken(CaseRow row, String pool, boolean givesBack, String method) {
    return row.libraries("HikariCP", "slf4j-api", "h2")
        .program(NeverGivenBack.class, pool, givesBack)
        .call(method);
  }

  /** Apart, since the other rows need no server. */
  private static CaseRow reports(CaseRow row, String pool, String seconds) {
    return row.modes(Mode.PREMAIN)
        .sharing(Sharing.ALONE)
        .libraries("HikariCP", "slf4j-api", "postgresql")
        .step(
            run ->
                run.create(SlowDatabase.class, run.server(Postgres.class, Postgres::start).url()))
        .call("besideReports", pool, seconds);
  }

  private static CaseRow logs(CaseRow row, String pool, int millis) {
    return row.libraries("slf4j-api", "logback-classic", "logback-core")
        .program(ShippedLogs.class, pool, millis);
  }

  private static CaseRow storefront(CaseRow row, String pool, int millis) {
    return row.libraries("tomcat-embed-core", "tomcat-annotations-api")
        .program(Storefront.class, pool, millis);
  }

  private static Json root(Json finding) {
    List<Json> chain = finding.list("chain");
    return chain.get(chain.size() - 1);
  }

  private static void isInferred(Json finding, boolean expected) {
    assertThat(root(finding).flag("inferred")).isEqualTo(expected);
  }

  private static void namesThePeer(CaseRun run, String portMethod) {
    String peer = "localhost:" + run.call(portMethod);
    run.host()
        .awaitAlarm(
            "backlog",
            run.pool(),
            found -> {
              assertThat(root(found).text("peer")).isEqualTo(peer);
              assertThat(found.text("summary")).contains(peer);
            });
  }

  private static void entersThroughReviews(Json finding) {
    Json entry =
        finding.list("entries").stream().findFirst().orElseThrow(() -> new AssertionError(finding));
    assertThat(entry.text("frame")).startsWith("demo.roots.Storefront$Reviews.doGet(");
    assertThat(entry.number("share")).isGreaterThan(0.8);
  }

  private static void isToldInTheVerdict(CaseRun run) {
    String line =
        run.jvm()
            .poolscope("doctor", run.host().pid(), "--watch", "1s")
            .stdout()
            .lines()
            .findFirst()
            .orElseThrow();
    assertThat(line).startsWith("CRITICAL").contains("cause db-connection, at the root a leak");
  }
}
