package io.poolscope.it.failures;

import static io.poolscope.it.harness.Mode.ATTACH;
import static io.poolscope.it.harness.Mode.PREMAIN;
import static org.assertj.core.api.Assertions.assertThat;

import demo.Heap;
import demo.leaks.DistantWorkers;
import demo.leaks.ForgottenContext;
import demo.leaks.ForgottenMdc;
import demo.leaks.ForgottenUser;
import demo.leaks.GrowingTrail;
import demo.leaks.HealthyService;
import demo.leaks.InheritedTenant;
import demo.leaks.PerThreadCaches;
import demo.leaks.TidyTraffic;
import demo.leaks.UserContext;
import io.poolscope.it.harness.Case;
import io.poolscope.it.harness.Host;
import io.poolscope.it.harness.Json;
import io.poolscope.it.harness.Jvm;
import io.poolscope.it.harness.Launch;
import io.poolscope.it.harness.Ledger;
import io.poolscope.it.harness.OnBuildJdk;
import io.poolscope.it.harness.OnEveryJdk;
import java.util.List;

/** Context left on a worker is traced to its field and line, and caches raise nothing. */
class LeaksIT {
  @OnEveryJdk(modes = {PREMAIN, ATTACH})
  void tracesAForgottenUserToTheFieldAndTheLineAndLeavesItThere(Jvm jvm) {
    Host host = withLogback(jvm);
    Case users = host.create(ForgottenUser.class, "users");
    users.call("leak");
    host.create(ForgottenUser.class, "removed").call("remove");
    host.create(ForgottenUser.class, "nulled").call("setNull");

    Json leak = awaitLeak(host, "users", "demo.leaks.UserContext.CURRENT");

    assertThat(leak.text("task")).isEqualTo("ForgottenUser.leak");
    assertThat(leak.text("valueType")).isEqualTo("java.lang.String");
    assertThat(leak.text("setAt")).contains("ForgottenUser.java:");
    assertThat(leak.count("count")).isBetween(1L, 200L);
    assertThat(users.call("seenByNextTask")).isEqualTo(UserContext.SECRET + 199);
    host.assertQuiet("removed", "nulled");
    assertNoValueShows(host);
  }

  @OnEveryJdk(modes = {PREMAIN, ATTACH})
  void findsContextThatIsSetOnceChangedInPlaceOrGrowing(Jvm jvm) {
    Host host = withLogback(jvm);
    for (String way :
        List.of(
            "setOnce",
            "changeInPlace",
            "changeMap",
            "changeInPlaceAndReset",
            "changeMapAndEmptyIt")) {
      host.create(ForgottenContext.class, way).call(way);
    }
    host.create(GrowingTrail.class, "growing").call("grow");

    assertThat(awaitLeak(host, "setOnce", "demo.leaks.ForgottenContext.SET_ONCE").text("valueType"))
        .isEqualTo("demo.leaks.RequestContext");
    awaitLeak(host, "changeInPlace", "demo.leaks.ForgottenContext.IN_PLACE");
    awaitLeak(host, "changeMap", "demo.leaks.ForgottenContext.ATTRIBUTES");
    awaitLeak(host, "growing", "demo.leaks.GrowingTrail.TRAIL");

    host.await(
        "/findings",
        all ->
            assertThat(all.where("findings", "pool", "growing"))
                .anyMatch(finding -> finding.text("summary").contains("grows")));
    host.assertQuiet("changeInPlaceAndReset", "changeMapAndEmptyIt");
    assertThat(host.create(ForgottenContext.class, "unused").count("callsOnContexts")).isZero();
    assertNoValueShows(host);
  }

  @OnEveryJdk(modes = {PREMAIN, ATTACH})
  void findsContextThatAWorkerInherited(Jvm jvm) {
    Host host = withLogback(jvm);
    Case inheriting = host.create(InheritedTenant.class, "inheriting");
    Case prestarted = host.create(InheritedTenant.class, "prestarted");
    prestarted.call("prestart");

    inheriting.call("serve", "first");
    assertThat(inheriting.call("serve", "second")).isEqualTo(UserContext.SECRET + "first");
    assertThat(prestarted.call("serve", "first")).isEqualTo("null");

    awaitLeak(host, "inheriting", "demo.leaks.InheritedTenant.TENANT");
    assertThat(host.awaitAlarm("threadlocal-leak", "inheriting").text("summary"))
        .contains("inherited");
    host.assertQuiet("prestarted");
  }

  @OnEveryJdk(modes = {PREMAIN, ATTACH})
  void findsAnMdcKeyOnLogback(Jvm jvm) {
    assertFindsMdc(withLogback(jvm));
  }

  @OnEveryJdk(modes = {PREMAIN, ATTACH})
  void findsAnMdcKeyOnLog4j(Jvm jvm) {
    assertFindsMdc(
        jvm.launch()
            .libraries("slf4j-api", "log4j-slf4j2-impl", "log4j-api", "log4j-core")
            .start());
  }

  private static void assertFindsMdc(Host host) {
    Case mdc = host.create(ForgottenMdc.class, "mdc");
    mdc.call("leak");
    host.create(ForgottenMdc.class, "mdc-removed").call("remove");
    host.create(ForgottenMdc.class, "mdc-cleared").call("clear");

    host.awaitAlarm("threadlocal-leak", "mdc");
    host.assertQuiet("mdc-removed", "mdc-cleared");

    Json leak = host.get("/leaks").only("leaks", "pool", "mdc");
    assertThat(leak.text("task")).isEqualTo("ForgottenMdc.leak");
    assertThat(leak.text("threadLocal")).containsAnyOf("MDC", "ThreadContext");
    assertThat(leak.text("setAt")).contains("ForgottenMdc.java:");
    assertThat(mdc.call("seenByNextTask")).isEqualTo(UserContext.SECRET + 199);
    assertNoValueShows(host);
  }

  @OnEveryJdk(modes = {PREMAIN, ATTACH})
  void raisesNothingForBuffersAndFormatters(Jvm jvm) {
    Host host = withLogback(jvm);

    host.create(PerThreadCaches.class, "caches").call("use");

    host.assertQuiet("caches");
    assertThat(Ledger.of(host.pool("caches"))).isEqualTo(Ledger.allCompleted(200));
    Json leftovers = host.get("/leaks");
    assertThat(leftovers.where("leaks", "pool", "caches")).isEmpty();
    assertThat(leftovers.where("caches", "pool", "caches"))
        .map(cache -> cache.text("threadLocal"))
        .contains("demo.leaks.PerThreadCaches.DATES");
  }

  @OnEveryJdk
  void raisesNothingForAHealthyServiceOnLogbackJacksonAndHikari(Jvm jvm) {
    Host host =
        launchWithLogback(jvm)
            .libraries("jackson-databind", "jackson-core", "jackson-annotations", "HikariCP", "h2")
            .start();

    assertThat(host.create(HealthyService.class, "service").count("serve", 600)).isEqualTo(600);
    host.create(Heap.class).call("collect");

    host.assertQuiet("service");
    assertThat(host.get("/findings?all=true").list("findings"))
        .allMatch(finding -> finding.text("severity").equals("info"));
    assertThat(Ledger.of(host.pool("service"))).isEqualTo(new Ledger(600, 600, 12, 0, 0));
    assertThat(host.get("/stats").list("pools"))
        .map(pool -> pool.text("name"))
        .contains("HikariPool-1-housekeeper");
  }

  @OnBuildJdk(modes = ATTACH)
  void anAttachUnderLoadTakesNoRunningTasksContextForALeak(Jvm jvm) {
    Host host = launchWithLogback(jvm).withoutAgent().start();
    host.create(TidyTraffic.class, "tidy");

    for (int i = 0; i < 5; i++) {
      host.attach();
      host.awaitTicks("tidy", 2);
      assertThat(host.get("/leaks").list("leaks")).as("attach %d", i).isEmpty();
      host.detach();
    }
  }

  @OnEveryJdk(modes = ATTACH)
  void anAttachFindsWhatAnIdleWorkerAlreadyHolds(Jvm jvm) {
    Host host = launchWithLogback(jvm).withoutAgent().start();
    host.create(ForgottenUser.class, "users").call("leak");

    host.attach();

    assertThat(awaitLeak(host, "users", "demo.leaks.UserContext.CURRENT").isNull("task")).isTrue();
  }

  @OnBuildJdk(modes = {PREMAIN, ATTACH})
  void catchesALeakByOneTaskInTenThousand(Jvm jvm) {
    Host host = withLogback(jvm);

    host.create(ForgottenUser.class, "rare").call("leakRarely");

    Json leak = awaitLeak(host, "rare", "demo.leaks.UserContext.CURRENT");
    assertThat(leak.text("task")).isEqualTo("ForgottenUser.leakRarely");
    assertThat(leak.count("count")).isEqualTo(1);
    assertThat(jvm.poolscope("leaks", host.pid()).succeeded().stdout())
        .contains("UserContext.CURRENT")
        .doesNotContain(UserContext.SECRET);
  }

  @OnBuildJdk
  void catchesALeakThatBeginsOnceAFastTypeIsWatchedLess(Jvm jvm) {
    Host host = withLogback(jvm);
    Case brisk = host.create(ForgottenUser.class, "brisk");
    for (int tenSeconds = 0; tenSeconds < 8; tenSeconds++) {
      brisk.call("serveBriskly", true);
    }
    assertThat(host.get("/leaks").where("leaks", "pool", "brisk")).isEmpty();

    brisk.call("serveBriskly", false);

    Ledger.allCompleted(9 * 16_000).awaitIn(host, "brisk");
    Json leak = awaitLeak(host, "brisk", "demo.leaks.UserContext.CURRENT");
    assertThat(leak.text("task")).isEqualTo("ForgottenUser.serveBriskly");
    assertThat(leak.count("count")).as("watched of 16,000").isBetween(1L, 8_000L);
  }

  @OnBuildJdk
  void keepsWatchingAWorkerWhenAnotherInItsSlotEndsATask(Jvm jvm) {
    Host host = withLogback(jvm);

    Case workers = host.create(DistantWorkers.class, "far", "farther", 4096);
    assertThat(workers.call("leakAfterTheOthersTask")).isEqualTo("true");

    awaitLeak(host, "far", "demo.leaks.UserContext.CURRENT");
    assertThat(host.get("/leaks").where("leaks", "pool", "farther")).isEmpty();
  }

  private static Launch launchWithLogback(Jvm jvm) {
    return jvm.launch().libraries("slf4j-api", "logback-classic", "logback-core");
  }

  private static Host withLogback(Jvm jvm) {
    return launchWithLogback(jvm).shared();
  }

  private static Json awaitLeak(Host host, String pool, String field) {
    host.awaitAlarm("threadlocal-leak", pool);
    return host.await(
            "/leaks",
            all ->
                assertThat(all.where("leaks", "pool", pool))
                    .isNotEmpty()
                    .allSatisfy(leak -> assertThat(leak.text("threadLocal")).isEqualTo(field)))
        .where("leaks", "pool", pool)
        .get(0);
  }

  private static void assertNoValueShows(Host host) {
    assertThat(host.getWithToken("/leaks").toString()).doesNotContain(UserContext.SECRET);
    assertThat(host.getWithToken("/findings?all=true").toString())
        .doesNotContain(UserContext.SECRET);
    assertThat(host.process().stderr()).doesNotContain(UserContext.SECRET);
  }
}
