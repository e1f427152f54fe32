package io.poolscope.it.views;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.options.AriaRole;
import demo.control.Line;
import demo.control.PacedCalls;
import demo.control.Tunable;
import io.poolscope.it.harness.Case;
import io.poolscope.it.harness.Host;
import io.poolscope.it.harness.Json;
import io.poolscope.it.harness.Jvm;
import io.poolscope.it.harness.OnBuildJdk;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;

/** Changing a pool from the dashboard, slowly and beside others. */
@Tag("soak")
@Order(1) // Its tests run in turn, so it starts early.
class DashboardChangesIT extends InBrowser {
  @OnBuildJdk
  void adviceIsAppliedAsPreviewedThoughTheBacklogHasDoubledAndCanBeKept(Jvm jvm) {
    Host host = jvm.launch().longLived().start();
    host.create(PacedCalls.InPool.class, "mail", 2, 40, 100, 1000);
    try (Tab tab = chromium.open(host.url() + "/#/pools/mail")) {
      tab.button("Try these sizes").click();
      tab.giveToken(host.token());
      assertThat(tab.button("Apply")).isVisible();
      long previewed = Long.parseLong(tab.page.getByLabel("Core threads").inputValue());
      long queued = host.pool("mail").count("queue.size");
      host.awaitPool("mail", now -> assertThat(now.count("queue.size")).isGreaterThan(2 * queued));

      tab.button("Apply").click();
      assertThat(tab.page.getByRole(AriaRole.STATUS)).containsText("Applied, as change 1");
      Json pool = host.pool("mail");
      assertThat(pool.count("settings.core")).isEqualTo(previewed).isGreaterThan(2);
      assertThat(pool.count("settings.queueCapacity")).isEqualTo(-1);

      tab.button("Keep change 1").click();
      assertThat(tab.region("Changes")).containsText("replaced by 2");
      assertThat(tab.region("Changes")).not().containsText("ends in");
      assertThat(host.get("/changes").list("changes"))
          .allMatch(change -> change.isNull("expires") || !change.isNull("undoneBy"));
      assertThat(host.pool("mail").count("settings.core")).isEqualTo(previewed);
      tab.button("Undo change 2").click();
      assertThat(tab.page.getByLabel("Core threads")).hasValue("2");
      assertThat(tab.errors).isEmpty();
    }
  }

  @OnBuildJdk
  void aWarningThatIsNewSinceThePreviewStopsTheChange(Jvm jvm) {
    Host host = jvm.launch().start();
    Case orders = host.create(Tunable.class, "orders", 2, Line.LINKED);
    try (Tab tab = chromium.open(host.url() + "/#/pools/orders")) {
      tab.page.getByLabel("Queue capacity").fill("10");
      tab.button("Preview").click();
      tab.giveToken(host.token());
      assertThat(tab.button("Apply")).isVisible();
      orders.call("holdWorkers");
      orders.call("offer", 50);

      tab.button("Apply").click();
      assertThat(tab.page.getByRole(AriaRole.STATUS)).containsText("Not applied");
      assertThat(host.get("/changes").list("changes")).isEmpty();
      orders.call("offer", 1);
      tab.button("Apply").click();
      assertThat(tab.page.getByRole(AriaRole.STATUS)).containsText("Applied, as change 1");
    }
  }

  @OnBuildJdk
  void theSecondOperatorIsShownTheFirstsChangeAndDecides(Jvm jvm) {
    Host host = jvm.launch().start();
    Case orders = host.create(Tunable.class, "orders", 2, Line.LINKED);
    try (Tab first = chromium.open(host.url() + "/#/pools/orders");
        Tab second = chromium.open(host.url() + "/#/pools/orders")) {
      preview(first, host, "8", "for the sale");
      preview(second, host, "4", "a little more");
      // So that it has no news of the other when it applies.
      second.button("Pause").click();
      first.button("Apply").click();
      assertThat(first.page.getByRole(AriaRole.STATUS)).containsText("Applied");

      second.button("Apply").click();
      Locator status = second.page.getByRole(AriaRole.STATUS);
      assertThat(status).containsText("The pool was changed after you began");
      assertThat(status).containsText("2 → 8");
      assertThat(status).containsText("for the sale");
      assertThat(orders.call("sizes")).isEqualTo("2/8");
      second.assertAccessible();

      second.button("Preview mine on top").click();
      assertThat(status).containsText("8 → 4");
      second.button("Apply").click();
      assertThat(status).containsText("Applied");
      assertThat(orders.call("sizes")).isEqualTo("2/4");
    }
  }

  private static void preview(Tab tab, Host host, String max, String reason) {
    tab.page.getByLabel("Max threads").fill(max);
    tab.page.getByLabel("Reason").fill(reason);
    tab.button("Preview").click();
    tab.giveToken(host.token());
    assertThat(tab.button("Apply")).isVisible();
  }

  @OnBuildJdk
  void aTuningIsStartedFollowedAndStopped(Jvm jvm) {
    Host host = jvm.launch().longLived().start();
    Case mail = host.create(PacedCalls.InPool.class, "mail", 2, 40, 100, 1000);
    try (Tab tab = chromium.open(host.url() + "/#/pools/mail")) {
      Locator card = tab.region("Tuning");
      card.getByLabel("Threads to try at most").fill("1");
      tab.button("Start tuning").click();
      tab.giveToken(host.token());
      assertThat(card.getByRole(AriaRole.ALERT)).containsText("A tuning");

      card.getByLabel("Threads to try at most").fill("16");
      tab.button("Start tuning").click();
      assertThat(card).containsText("At 2 threads: grow to 4");
      assertThat(tab.region("Threads").locator(".chart"))
          .hasAccessibleName(Pattern.compile("Change 1 at"));
      tab.button("Stop tuning").click();
      assertThat(card).containsText("It was stopped by");
      assertThat(mail.call("sizes")).isEqualTo("2/2");
      tab.assertAccessible();
    }
    jvm.poolscope("report", host.pid(), "-o", "saved.html").succeeded();
    try (Tab tab = chromium.openOffline(jvm.folder().resolve("saved.html"))) {
      tab.poolNames().getByText("mail").click();
      assertThat(tab.region("Tuning")).containsText("At 2 threads: grow to 4");
      assertThat(tab.page.locator("form")).hasCount(0);
    }
  }
}
