package io.poolscope.it.views;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.options.AriaRole;
import demo.threads.Callers;
import demo.threads.CrossedLocks;
import demo.views.HostileText;
import demo.views.ManyPools;
import io.poolscope.it.harness.Case;
import io.poolscope.it.harness.Host;
import io.poolscope.it.harness.Json;
import io.poolscope.it.harness.Jvm;
import io.poolscope.it.harness.OnBuildJdk;
import io.poolscope.it.harness.Project;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.Proxy;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Tag;

/** The dashboard and the saved report in a real browser, under their real policy. */
class DashboardIT extends InBrowser {
  /** What {@link HostileText} must look like. */
  static final String SHOWN =
      "</script><!--<img src=x onerror=\"alert('hit')\">\\n\\u001b]0;title\\u0007\\u001b[31m&amp;";

  @OnBuildJdk
  @Tag("soak")
  void followsAnIncidentFromFaultToUndo(Jvm jvm) throws IOException {
    Host shop =
        jvm.launch()
            .program("-jar", Project.ROOT.resolve("test-apps/service/target/service.jar"))
            .readyWhen("^ready ")
            .start();
    Path report = jvm.folder().resolve("incident.html");
    try (Tab tab = chromium.open(shop.url())) {
      assertThat(tab.poolNames().getByText("mailExecutor")).isVisible();
      assertThat(tab.headline()).hasText("Nothing is wrong");

      switchOn(shop, "small-pool");
      assertThat(tab.region("Findings")).containsText("Backlog in mailExecutor");
      assertThat(tab.poolNames().first()).hasText("mailExecutor");
      tab.assertAccessible();

      tab.poolNames().first().press("Enter");
      assertThat(tab.page).hasURL(shop.url() + "/#/pools/mailExecutor");
      assertThat(tab.region("Where the time goes")).containsText("In a remote call");
      assertThat(tab.region("Task types")).containsText("Mailer.sendReceipt");
      assertThat(tab.region("Sizing advice")).containsText("Predicted");
      tab.button("Show").first().click();
      assertThat(tab.region("Workers").locator("pre"))
          .containsText("at demo.shop.Mailer.sendReceipt");
      jvm.poolscope("report", shop.pid(), "-o", report).succeeded();

      resize(tab, shop);
      tab.assertAccessible();

      // The first change is the shop's own, by which it made the pool too small.
      tab.button("Undo change 2").click();
      assertThat(tab.region("Changes")).containsText("undoes 2");
      assertThat(shop.pool("mailExecutor").count("settings.core")).isEqualTo(2);
      assertThat(tab.page.getByLabel("Core threads")).hasValue("2");
      assertThat(tab.errors).isEmpty();
      assertThat(tab.requests).allMatch(url -> url.startsWith(shop.url() + "/"));
    }

    assertThat(report).content().doesNotContain(shop.token());
    try (Tab tab = chromium.openOffline(report)) {
      assertThat(tab.page.locator("header")).containsText("Saved report");
      assertThat(tab.region("Findings")).containsText("Backlog in mailExecutor");
      tab.poolNames().first().click();
      assertThat(tab.region("Tasks a second").locator("canvas")).isVisible();
      assertThat(tab.region("Sizing advice")).containsText("Predicted");
      assertThat(tab.page.locator("form")).hasCount(0);
      tab.assertNoSeriousViolation();
      assertThat(tab.errors).isEmpty();
      assertThat(tab.requests).containsExactly(report.toUri().toString());
    }
  }

  private static void resize(Tab tab, Host shop) {
    tab.page.getByLabel("Core threads").fill("8");
    tab.page.getByLabel("Max threads").fill("8");
    tab.page.getByLabel("Reason").fill("receipts are late");
    tab.page.keyboard().press("Enter");
    tab.giveToken(shop.token());
    assertThat(tab.region("Resize")).containsText("2 → 8");
    assertThat(shop.pool("mailExecutor").count("settings.core")).isEqualTo(2);

    tab.button("Apply").click();
    assertThat(tab.region("Changes")).containsText("receipts are late");
    assertThat(tab.region("Changes")).containsText(Pattern.compile("ends in (9|10)"));
    assertThat(shop.pool("mailExecutor").count("settings.core")).isEqualTo(8);
    assertThat(tab.region("Tasks a second").locator(".chart"))
        .hasAccessibleName(Pattern.compile("Change 2 at .* Backlog at "));
  }

  private static void switchOn(Host shop, String fault) throws IOException {
    String url = shop.process().awaitStdout("^ready (\\S+)").group(1) + "/faults/" + fault;
    HttpURLConnection put =
        (HttpURLConnection) URI.create(url).toURL().openConnection(Proxy.NO_PROXY);
    put.setRequestMethod("PUT");
    assertThat(put.getResponseCode()).isBetween(200, 204);
  }

  @OnBuildJdk
  void showsHostileTextAsTextLiveAndInTheReportAtExit(Jvm jvm) {
    Path report = jvm.folder().resolve("at-exit.html");
    Host host = jvm.launch().option("report", report).start();
    host.create(HostileText.class, "hostile");
    String token = host.token();
    try (Tab tab = chromium.open(host.url() + "/#/pools/hostile")) {
      assertThat(tab.region("Failures")).containsText("java.lang.IllegalStateException");
      assertThat(tab.region("Failures")).not().containsText("onerror");
      tab.button("Show messages").click();
      tab.giveToken(token);
      assertShownAsText(tab);
      assertPolicyStopsInjection(tab);
    }

    host.exit();
    assertThat(report).content().doesNotContain(token);
    try (Tab tab = chromium.openOffline(report)) {
      assertThat(tab.region("Findings")).containsText("Swallowed exception in hostile");
      tab.poolNames().getByText("hostile").click();
      assertShownAsText(tab);
      assertPolicyStopsInjection(tab);
    }
  }

  private static void assertShownAsText(Tab tab) {
    assertThat(tab.region("Workers")).containsText("thread " + SHOWN);
    assertThat(tab.region("Failures")).containsText("message " + SHOWN);
    tab.region("Failures").getByText("Stack").click();
    assertThat(tab.region("Failures").locator("pre")).containsText("message </script><!--<img");
    assertThat(tab.page.locator("img")).hasCount(0);
    assertThat(tab.errors).isEmpty();
  }

  private static void assertPolicyStopsInjection(Tab tab) {
    assertThat(
            tab.page.evaluate(
                """
                () => {
                  const button = document.createElement("button");
                  const attempts = [
                    () => { button.innerHTML = "<b>markup</b>"; },
                    () => button.setAttribute("onclick", "alert(1)"),
                    () => { document.createElement("script").text = "alert(1)"; },
                  ];
                  return attempts.map((attempt) => {
                    try { attempt(); return "allowed"; } catch { return "stopped"; }
                  });
                }
                """))
        .isEqualTo(List.of("stopped", "stopped", "stopped"));
  }

  @OnBuildJdk
  void showsARefusalAndOffersForceWhereThatLiftsIt(Jvm jvm) {
    Host host = jvm.launch().start();
    host.create(ManyPools.class).call("add", "in-order", 1);
    try (Tab tab = chromium.open(host.url() + "/#/pools/in-order")) {
      Locator outcome = tab.page.getByRole(AriaRole.STATUS);
      tab.page.getByLabel("Core threads").fill("4");
      tab.button("Preview").click();
      tab.giveToken(host.token());
      assertThat(outcome).containsText("max");
      assertThat(tab.page.getByLabel("Force it")).hasCount(0);

      tab.page.getByLabel("Max threads").fill("4");
      tab.button("Preview").click();
      tab.page.getByLabel("Force it").check();
      tab.button("Preview").click();
      assertThat(tab.button("Apply")).isVisible();

      tab.page.getByLabel("Undo by itself").selectOption("Never");
      assertThat(tab.button("Apply")).hasCount(0);
      tab.button("Preview").click();
      tab.button("Apply").click();
      assertThat(outcome).containsText("Applied");
      Json change = host.get("/changes").only("changes", "pool", "in-order");
      assertThat(change.count("after.max")).isEqualTo(4);
      assertThat(change.isNull("expires")).isTrue();
    }
  }

  @OnBuildJdk
  void asksForATokenAndSaysWhenTheJvmIsPausedOrGone(Jvm jvm) {
    Host host = jvm.launch().option("auth", "all").option("control", "off").start();
    host.create(ManyPools.class).call("add", "orders", 1);
    assertThat(host.request("GET", "/", "").statusCode()).isEqualTo(401);
    assertThat(
            host.request("GET", "/", "", "Accept", "text/html")
                .headers()
                .firstValue("Content-Security-Policy")
                .orElseThrow())
        .startsWith("default-src 'none'; script-src 'sha256-")
        .contains("connect-src 'self'", "frame-ancestors 'none'")
        .doesNotContain("unsafe");

    try (Tab tab = chromium.open(host.url())) {
      tab.giveToken("a guess");
      assertThat(tab.page.getByRole(AriaRole.DIALOG)).containsText("That token is wrong");
      tab.assertNoSeriousViolation();
      tab.button("Cancel").click();
      tab.button("Enter the token").click();
      tab.giveToken(host.token());
      assertThat(tab.headline()).hasText("Nothing is wrong");
      tab.poolNames().getByText("orders").click();
      assertThat(tab.region("Settings")).containsText("control is off");
      tab.page.goBack();

      Locator banner = tab.page.getByRole(AriaRole.ALERT);
      jvm.run(List.of("sh", "-c", "kill -STOP " + host.pid())).succeeded();
      try {
        assertThat(banner).containsText("The data is stale");
      } finally {
        jvm.run(List.of("sh", "-c", "kill -CONT " + host.pid())).succeeded();
      }
      assertThat(banner).hasCount(0);

      host.exit();
      assertThat(banner).containsText("The JVM is gone");
      assertThat(tab.headline()).hasText("Last known: Nothing is wrong");
      tab.assertNoSeriousViolation();
      assertThat(tab.errors).allMatch(error -> error.startsWith("Failed to load resource"));
    }
  }

  @OnBuildJdk
  void showsThreadGroupsAndWhatCannotBeJudged(Jvm jvm) {
    Host host = jvm.launch().start();
    host.create(Callers.class, "hands", 1500).call("onHandMadePool");

    try (Tab tab = chromium.open(host.url())) {
      Locator groups = tab.region("Thread groups");
      assertThat(tab.headline()).hasText("Unclear");
      assertThat(tab.page.locator(".verdict")).containsText("hands: All of its 8 threads");
      assertThat(groups).containsText("8 / 8");
      assertThat(groups).containsText("In a remote call Peer.ask:");
      assertThat(groups).not().containsText("Finalizer");
      groups.getByText("quiet thread groups").click();
      assertThat(groups).containsText("Finalizer");

      host.create(CrossedLocks.class, "transfers", true).call("monitors");
      assertThat(tab.headline()).hasText("Deadlock in transfers");
      assertThat(groups.locator(".group-name").first()).hasText("transfers");
      tab.assertAccessible();
      assertThat(tab.errors).isEmpty();
    }
  }

  @OnBuildJdk
  void searchesSortsAndFoldsTwoHundredPools(Jvm jvm) {
    Host host = jvm.launch().start();
    Case pools = host.create(ManyPools.class);
    pools.call("addTenants", 200);
    pools.call("add", "订单", 1000);
    pools.call("addShortLived", "one-off");
    host.awaitTicks("tenant-aa", 2);
    Json stats = host.get("/stats?history=2");
    assertThat(stats.only("pools", "name", "tenant-aa").list("history.queued")).hasSize(2);
    assertThat(host.request("GET", "/stats?history=all", "").statusCode()).isEqualTo(400);

    try (Tab tab = chromium.open(host.url())) {
      assertThat(tab.poolNames()).hasCount(50);
      assertThat(tab.requests.stream().distinct()).as("no request for each pool").hasSize(4);

      tab.button("Show all 201").click();
      assertThat(tab.poolNames()).hasCount(201);
      tab.page.getByText("1 unused or short-lived pool").click();
      assertThat(tab.poolNames().last()).hasText("one-off");

      tab.page.keyboard().press("/");
      tab.page.keyboard().type("NANT-h");
      assertThat(tab.poolNames()).hasCount(18);
      tab.button("Pool").click();
      tab.button("Pool").click();
      assertThat(tab.poolNames().first()).hasText("tenant-hr");

      tab.page.getByLabel("Search pools").fill("订");
      tab.poolNames().click();
      tab.page.reload();
      assertThat(tab.headline()).hasText("订单");
      assertThat(tab.region("Task types")).containsText("1,000");
      assertThat(tab.errors).isEmpty();
    }
  }
}
