package io.poolscope.it.views;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.options.AriaRole;
import demo.control.Line;
import demo.control.PacedCalls;
import demo.control.Tunable;
import demo.doctor.Outage;
import demo.doctor.Starvation;
import demo.threads.CrossedLocks;
import demo.views.ManyPools;
import io.poolscope.it.harness.Case;
import io.poolscope.it.harness.Eventually;
import io.poolscope.it.harness.Host;
import io.poolscope.it.harness.Json;
import io.poolscope.it.harness.Jvm;
import io.poolscope.it.harness.OnBuildJdk;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;

/** Reading the dashboard while its figures move. */
@Tag("soak")
@Order(1) // Its tests run in turn, so it starts early.
class DashboardReadingIT extends InBrowser {
  private static final String SELECTED = "getSelection().toString()";

  @OnBuildJdk
  void aDeadlockedPoolHasTheLongestWaitAndTheWayBackKeepsThePlace(Jvm jvm) {
    Host host = jvm.launch().longLived().start();
    host.create(ManyPools.class).call("addTenants", 200);
    host.create(CrossedLocks.class, "transfers", true).call("monitorsInWorkers");
    host.create(Starvation.class).call("children", "starving", 2);
    try (Tab tab = chromium.open(host.url())) {
      tab.button("Wait p95").click();
      Eventually.holds(
          () ->
              assertThat(tab.poolNames().allTextContents().stream().limit(2))
                  .containsExactlyInAnyOrder("transfers", "starving"));

      tab.button("Pool").click();
      tab.button("Show all 202").click();
      Locator link = tab.poolNames().getByText("tenant-fa");
      link.scrollIntoViewIfNeeded();
      Locator busy = tab.page.locator("tr:has-text('tenant-fa') .busy");
      assertThat(busy).isVisible();
      assertThat(busy).hasText("0 / 1");
      double top = link.boundingBox().y;
      link.click();
      assertThat(tab.headline()).hasText("tenant-fa");
      assertThat(tab.page.evaluate("scrollY")).isEqualTo(0);
      tab.page.goBack();
      assertThat(link).isInViewport();
      assertThat(link.boundingBox().y).isCloseTo(top, within(30.0));
      assertThat(tab.errors).isEmpty();
    }
  }

  @OnBuildJdk
  void longNamesAreShownWholeAlsoOnAPhone(Jvm jvm) {
    Host host = jvm.launch().start();
    String start = "com.acme.billing.settlement.reconciliation.OutboundTransferExecutor-";
    Case pools = host.create(ManyPools.class);
    pools.call("add", start + "east", 1);
    pools.call("add", start + "west", 1);
    try (Tab tab = chromium.open(host.url())) {
      assertThat(tab.poolNames()).hasText(new String[] {start + "east", start + "west"});
      for (int width : new int[] {1280, 375}) {
        tab.page.setViewportSize(width, 700);
        assertThat(
                tab.poolNames()
                    .evaluateAll(
                        """
                        links => links.map((link) => {
                          const last = new Range();
                          last.setStart(link.firstChild, link.textContent.length - 1);
                          last.setEnd(link.firstChild, link.textContent.length);
                          const { x, y, width, height } = last.getBoundingClientRect();
                          return document.elementFromPoint(x + width / 2, y + height / 2) === link;
                        })
                        """))
            .as("the last letter can be seen at %d px", width)
            .isEqualTo(List.of(true, true));
      }
    }
  }

  @OnBuildJdk
  void saysThatTheJvmWasRestartedAndKeepsNothingOfTheOneBefore(Jvm jvm) {
    Host before = jvm.launch().start();
    before.create(Tunable.class, "orders", 2, Line.LINKED);
    before.create(ManyPools.class).call("add", "only-before", 1);
    try (Tab tab = chromium.open(before.url());
        Tab paused = chromium.open(before.url())) {
      assertThat(paused.poolNames().getByText("only-before")).isVisible();
      paused.button("Pause").click();
      tab.poolNames().getByText("orders").click();
      tab.page.getByLabel("Max threads").fill("9");
      before.exit();
      assertThat(tab.page.getByRole(AriaRole.ALERT)).containsText("The JVM is gone");

      Host after = jvm.launch().option("port", URI.create(before.url()).getPort()).start();
      after.create(Tunable.class, "orders", 3, Line.LINKED);
      assertThat(tab.page.getByLabel("Max threads")).hasValue("3");
      assertThat(tab.page.getByRole(AriaRole.ALERT)).containsText("pid " + before.pid());
      assertThat(tab.page.locator("header")).containsText("pid " + after.pid());
      tab.page.goBack();
      assertThat(tab.poolNames()).hasText(new String[] {"orders"});
      tab.assertAccessible();
      tab.button("Dismiss").click();
      assertThat(tab.page.getByRole(AriaRole.ALERT)).hasCount(0);

      assertThat(paused.page.getByRole(AriaRole.ALERT)).containsText("has been restarted");
      paused.poolNames().getByText("orders").click();
      assertThat(paused.page.locator(".tiles")).containsText("0 / 2");
      paused.button("Resume").click();
      assertThat(paused.page.locator(".tiles")).containsText("0 / 3");
    }
  }

  @OnBuildJdk
  void theChartsOfAReportRunToTheMomentOfSaving(Jvm jvm) throws IOException {
    Host host = jvm.launch().start();
    host.create(Outage.class, "payments").call("slowTo", 1000);
    host.awaitAlarm("backlog", "payments");
    jvm.poolscope("report", host.pid(), "-o", "saved.json").succeeded();
    jvm.poolscope("report", "saved.json", "-o", "saved.html").succeeded();
    String time = Json.parse(Files.readString(jvm.folder().resolve("saved.json"))).text("time");

    try (Tab tab = chromium.openOffline(jvm.folder().resolve("saved.html"))) {
      tab.poolNames().getByText("payments").click();
      String clock =
          String.valueOf(
              tab.page.evaluate("time => new Date(time).toTimeString().slice(0, 8)", time));
      for (String title : List.of("Tasks a second", "Queue", "Threads")) {
        assertThat(tab.region(title).locator(".u-legend .at")).containsText(clock);
        assertThat(tab.region(title).locator("canvas").boundingBox().width)
            .isLessThanOrEqualTo(tab.region(title).boundingBox().width);
      }
    }
  }

  @OnBuildJdk
  void anOpenStackAndASelectionStayWhileTheRestMoves(Jvm jvm) {
    Host host = jvm.launch().longLived().start();
    host.create(PacedCalls.InPool.class, "calls", 8, 10, 1700, 1000);
    try (Tab tab = chromium.open(host.url() + "/#/pools/calls")) {
      Locator finding = tab.region("Findings").locator(".summary > p").first();
      assertThat(finding).containsText("tasks queued");
      tab.region("Workers").getByText("Show").nth(3).click();
      Locator stack = tab.region("Workers").locator("pre");
      stack.selectText();
      tab.page.mouse().move(0, 0);
      Object selected = tab.page.evaluate(SELECTED);
      double top = stack.boundingBox().y;
      awaitMovement(tab);
      assertThat(tab.page.evaluate(SELECTED))
          .isEqualTo(selected)
          .asString()
          .contains("PacedCalls.call");
      assertThat(stack.boundingBox().y).isCloseTo(top, within(2.0));

      finding.selectText();
      selected = tab.page.evaluate(SELECTED);
      assertThat(tab.page.locator("header")).containsText("Selection held");
      awaitMovement(tab);
      assertThat(tab.page.evaluate(SELECTED))
          .isEqualTo(selected)
          .asString()
          .contains("tasks queued");
      assertThat(tab.errors).isEmpty();
    }
  }

  private static void awaitMovement(Tab tab) {
    for (int update = 0; update < 5; update++) {
      Locator tiles = tab.page.locator(".tiles");
      assertThat(tiles).not().hasText(tiles.textContent());
    }
  }

  @OnBuildJdk
  void aPausedPageSaysSoAndDoesNotHideAnIncident(Jvm jvm) {
    Host host = jvm.launch().start();
    Case outage = host.create(Outage.class, "payments");
    try (Tab tab = chromium.open(host.url())) {
      assertThat(tab.headline()).hasText("Nothing is wrong");
      tab.button("Pause").click();
      assertThat(tab.page.locator("header")).containsText("Paused at");
      String figures = tab.page.locator("main").textContent();

      outage.call("slowTo", 1000);
      assertThat(tab.page.getByRole(AriaRole.ALERT)).containsText("since the page was paused");
      assertThat(tab.page.locator("main").textContent()).isEqualTo(figures);
      tab.assertAccessible();
      tab.button("Resume").click();
      assertThat(tab.headline()).hasText("Backlog in payments");
      assertThat(tab.page.locator("header")).containsText("Live");
    }
  }
}
