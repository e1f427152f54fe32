package io.poolscope.it.failures;

import static io.poolscope.it.harness.Mode.ATTACH;
import static io.poolscope.it.harness.Mode.PREMAIN;
import static org.assertj.core.api.Assertions.assertThat;

import demo.leaks.BuriedLeaks;
import demo.leaks.DistantWorkers;
import demo.leaks.ForgottenUser;
import demo.leaks.TidyTraffic;
import demo.leaks.UserContext;
import io.poolscope.it.harness.Case;
import io.poolscope.it.harness.Host;
import io.poolscope.it.harness.Json;
import io.poolscope.it.harness.Jvm;
import io.poolscope.it.harness.Launch;
import io.poolscope.it.harness.Leaks;
import io.poolscope.it.harness.Ledger;
import io.poolscope.it.harness.OnBuildJdk;
import io.poolscope.it.harness.OnEveryJdk;
import org.junit.jupiter.api.Tag;

/** Leaks that are rare or older than the agent, and context that is only in use. */
class LeaksIT {
  @OnBuildJdk(modes = ATTACH)
  @Tag("soak")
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

    assertThat(Leaks.await(host, "users", "demo.leaks.UserContext.CURRENT").isNull("task"))
        .isTrue();
  }

  @OnBuildJdk(modes = {PREMAIN, ATTACH})
  void catchesALeakByOneTaskInTenThousand(Jvm jvm) {
    Host host = withLogback(jvm);

    host.create(ForgottenUser.class, "rare").call("leakRarely");

    Json leak = Leaks.await(host, "rare", "demo.leaks.UserContext.CURRENT");
    assertThat(leak.text("task")).isEqualTo("ForgottenUser.leakRarely");
    assertThat(leak.count("count")).isEqualTo(1);
    assertThat(jvm.poolscope("leaks", host.pid()).succeeded().stdout())
        .contains("UserContext.CURRENT")
        .doesNotContain(UserContext.SECRET);
  }

  @OnBuildJdk
  void catchesALeakThatBeginsOnceAFastTypeIsSampled(Jvm jvm) {
    Host host = withLogback(jvm);
    Case brisk = host.create(ForgottenUser.class, "brisk");
    brisk.call("serveBriskly", true);
    assertThat(host.get("/leaks").where("leaks", "pool", "brisk")).isEmpty();

    brisk.call("serveBriskly", false);

    Ledger.allCompleted(2 * 20_000).awaitIn(host, "brisk");
    Json leak = Leaks.await(host, "brisk", "demo.leaks.UserContext.CURRENT");
    assertThat(leak.text("task")).isEqualTo("ForgottenUser.serveBriskly");
    assertThat(leak.count("count")).as("checked of 20,000").isBetween(4_000L, 19_999L);
  }

  @OnBuildJdk
  void keepsWatchingAWorkerWhenAnotherInItsSlotEndsATask(Jvm jvm) {
    Host host = withLogback(jvm);

    Case workers = host.create(DistantWorkers.class, "far", "farther", 4096);
    assertThat(workers.call("leakAfterTheOthersTask")).isEqualTo("true");

    Leaks.await(host, "far", "demo.leaks.UserContext.CURRENT");
    host.assertQuiet("farther");
    assertThat(host.get("/leaks").where("leaks", "pool", "farther")).isEmpty();
  }

  @OnBuildJdk
  void thousandsOfCachesCrowdOutNoLeak(Jvm jvm) {
    jvm.expectDegraded("Caches go first");
    Host host = jvm.launch().start();
    host.create(BuriedLeaks.class, "crowded").call("afterManyCaches");

    Leaks.await(host, "crowded", "demo.leaks.BuriedLeaks.AFTER_THOUSANDS");
    assertThat(host.get("/stats").texts("agent.degraded"))
        .singleElement()
        .asString()
        .contains("were not listed");
  }

  @OnBuildJdk
  void aLeakInThreePoolsIsOneFinding(Jvm jvm) {
    Host host = withLogback(jvm);
    host.create(BuriedLeaks.class, "everywhere").call("inThreePools");

    host.await(
        "/findings",
        all ->
            assertThat(all.list("findings"))
                .filteredOn(finding -> finding.text("id").contains("EVERYWHERE"))
                .singleElement()
                .satisfies(leak -> assertThat(leak.texts("otherPools")).hasSize(2)));
  }

  private static Launch launchWithLogback(Jvm jvm) {
    return jvm.launch().libraries("slf4j-api", "logback-classic", "logback-core");
  }

  private static Host withLogback(Jvm jvm) {
    return launchWithLogback(jvm).shared();
  }
}
