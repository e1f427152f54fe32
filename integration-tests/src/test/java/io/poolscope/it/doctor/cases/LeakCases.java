package io.poolscope.it.doctor.cases;

import static io.poolscope.it.harness.table.CaseRow.faulty;
import static io.poolscope.it.harness.table.CaseRow.healthy;
import static org.assertj.core.api.Assertions.assertThat;

import demo.leaks.BuriedLeaks;
import demo.leaks.ForgottenContext;
import demo.leaks.ForgottenMdc;
import demo.leaks.ForgottenUser;
import demo.leaks.GrowingTrail;
import demo.leaks.HarmlessState;
import demo.leaks.HealthyService;
import demo.leaks.InheritedTenant;
import demo.leaks.PerThreadCaches;
import demo.leaks.UserContext;
import io.poolscope.it.harness.Findings;
import io.poolscope.it.harness.Host;
import io.poolscope.it.harness.Json;
import io.poolscope.it.harness.Leaks;
import io.poolscope.it.harness.Ledger;
import io.poolscope.it.harness.Mode;
import io.poolscope.it.harness.table.CaseRow;
import io.poolscope.it.harness.table.CaseRun;
import io.poolscope.it.harness.table.Sharing;
import java.util.stream.Stream;

/** Context that is left on a worker, and caches that are meant to stay there. */
final class LeakCases {
  private static final String LEAK = "threadlocal-leak";

  private LeakCases() {}

  static Stream<CaseRow> rows() {
    return Stream.of(
        leak("users", "demo.leaks.UserContext.CURRENT")
            .program(ForgottenUser.class, "users")
            .call("leak")
            .then(LeakCases::tracesTheUserAndLeavesItThere),
        logback(healthy("removed")).program(ForgottenUser.class, "removed").call("remove"),
        logback(healthy("nulled")).program(ForgottenUser.class, "nulled").call("setNull"),
        leakedContext("setOnce", "SET_ONCE")
            .then(
                run ->
                    assertThat(firstLeak(run).text("valueType"))
                        .isEqualTo("demo.leaks.RequestContext")),
        leakedContext("changeInPlace", "IN_PLACE"),
        leakedContext("changeMap", "ATTRIBUTES"),
        context(logback(healthy("changeInPlaceAndReset")), "changeInPlaceAndReset"),
        context(logback(healthy("changeMapAndEmptyIt")), "changeMapAndEmptyIt"),
        leak("growing", "demo.leaks.GrowingTrail.TRAIL")
            .program(GrowingTrail.class, "growing")
            .call("grow")
            .then(LeakCases::isSaidToGrow),
        leak("inheriting", "demo.leaks.InheritedTenant.TENANT")
            .program(InheritedTenant.class, "inheriting")
            .call("serve", "first")
            .call("serve", "second")
            .returns(UserContext.SECRET + "first")
            .atOnce()
            .summary("inherited"),
        logback(healthy("prestarted"))
            .program(InheritedTenant.class, "prestarted")
            .call("prestart")
            .call("serve", "first")
            .returns("null"),
        mdc(logback(faulty("logback", LEAK)), "leak").then(LeakCases::tracesTheMdcKey),
        mdc(logback(healthy("logback-removed")), "remove"),
        mdc(logback(healthy("logback-cleared")), "clear"),
        mdc(log4j(faulty("log4j", LEAK)), "leak").then(LeakCases::tracesTheMdcKey),
        mdc(log4j(healthy("log4j-removed")), "remove"),
        mdc(log4j(healthy("log4j-cleared")), "clear"),
        harmless("constants"),
        harmless("restoredInANewReference"),
        harmless("inheritedAndNeverRead"),
        harmless("reusedBuffer"),
        buried("flag", "TO_REPLICA"),
        buried("readByALaterTask", "BUFFER"),
        buried("afterManyOthers", "AFTER_MANY"),
        buried("afterManySets", "AFTER_SETS"),
        logback(healthy("caches"))
            .program(PerThreadCaches.class, "caches")
            .call("use")
            .then(LeakCases::listsOnlyCaches),
        logback(healthy("service"))
            .modes(Mode.PREMAIN)
            .libraries("jackson-databind", "jackson-core", "jackson-annotations", "HikariCP", "h2")
            .program(HealthyService.class, "service")
            .call("serve", 600)
            .returns(600)
            .collectGarbage()
            .then(LeakCases::seesTheWholeServiceAsHealthy));
  }

  private static CaseRow logback(CaseRow row) {
    return ShortLoads.everywhere(row)
        .libraries("slf4j-api", "logback-classic", "logback-core")
        .then(LeakCases::showsNoValue);
  }

  /** With the loads that wait, since SLF4J takes only one library behind it. */
  private static CaseRow log4j(CaseRow row) {
    return ShortLoads.everywhere(row)
        .sharing(Sharing.WAITING)
        .libraries("slf4j-api", "log4j-slf4j2-impl", "log4j-api", "log4j-core")
        .then(LeakCases::showsNoValue);
  }

  private static CaseRow leak(String pool, String field) {
    return logback(faulty(pool, LEAK)).then(run -> Leaks.await(run.host(), pool, field));
  }

  private static CaseRow harmless(String way) {
    return logback(healthy(way)).program(HarmlessState.class, way).call(way);
  }

  private static CaseRow buried(String way, String field) {
    return leak(way, "demo.leaks.BuriedLeaks." + field).program(BuriedLeaks.class, way).call(way);
  }

  private static CaseRow leakedContext(String way, String field) {
    return context(leak(way, "demo.leaks.ForgottenContext." + field), way);
  }

  private static CaseRow context(CaseRow row, String way) {
    return row.program(ForgottenContext.class, way)
        .call(way)
        .then(run -> assertThat(run.call("callsOnContexts")).isEqualTo("0"));
  }

  private static CaseRow mdc(CaseRow row, String method) {
    return row.step(run -> run.create(ForgottenMdc.class, run.pool())).call(method);
  }

  private static Json firstLeak(CaseRun run) {
    return run.host().get("/leaks").where("leaks", "pool", run.pool()).get(0);
  }

  private static void tracesTheUserAndLeavesItThere(CaseRun run) {
    Json leak = firstLeak(run);
    assertThat(leak.text("task")).isEqualTo("ForgottenUser.leak");
    assertThat(leak.text("valueType")).isEqualTo("java.lang.String");
    assertThat(leak.text("setAt")).contains("ForgottenUser.java:");
    assertThat(leak.count("count")).isBetween(1L, 200L);
    assertThat(run.call("seenByNextTask")).isEqualTo(UserContext.SECRET + 199);
  }

  private static void tracesTheMdcKey(CaseRun run) {
    Json leak = run.host().get("/leaks").only("leaks", "pool", run.pool());
    assertThat(leak.text("task")).isEqualTo("ForgottenMdc.leak");
    assertThat(leak.text("threadLocal")).containsAnyOf("MDC", "ThreadContext");
    assertThat(leak.text("mdcKey")).isEqualTo("user");
    assertThat(leak.text("setAt")).contains("ForgottenMdc.java:");
    assertThat(run.call("seenByNextTask")).isEqualTo(UserContext.SECRET + 199);
  }

  /** Any of the pool's findings may be the one that says so. */
  private static void isSaidToGrow(CaseRun run) {
    run.host()
        .await(
            "/findings",
            all ->
                assertThat(all.where("findings", "pool", run.pool()))
                    .anyMatch(finding -> finding.text("summary").contains("grows")));
  }

  private static void listsOnlyCaches(CaseRun run) {
    assertThat(Ledger.of(run.host().pool("caches"))).isEqualTo(Ledger.allCompleted(200));
    Json leftovers = run.host().get("/leaks");
    assertThat(leftovers.where("leaks", "pool", "caches")).isEmpty();
    assertThat(leftovers.where("caches", "pool", "caches"))
        .map(cache -> cache.text("threadLocal"))
        .contains("demo.leaks.PerThreadCaches.DATES");
  }

  private static void seesTheWholeServiceAsHealthy(CaseRun run) {
    Host host = run.host();
    assertThat(Findings.everIn(host).alarms()).isEmpty();
    assertThat(Ledger.of(host.pool("service"))).isEqualTo(new Ledger(600, 600, 12, 0, 0));
    assertThat(host.get("/stats").list("pools"))
        .map(pool -> pool.text("name"))
        .contains("HikariPool-1-housekeeper");
  }

  private static void showsNoValue(CaseRun run) {
    Host host = run.host();
    assertThat(host.getWithToken("/leaks").toString()).doesNotContain(UserContext.SECRET);
    assertThat(host.getWithToken("/findings?all=true").toString())
        .doesNotContain(UserContext.SECRET);
    assertThat(host.process().stderr()).doesNotContain(UserContext.SECRET);
  }
}
