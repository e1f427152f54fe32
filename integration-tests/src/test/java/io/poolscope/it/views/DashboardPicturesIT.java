package io.poolscope.it.views;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.options.AriaRole;
import demo.Peer;
import demo.doctor.Outage;
import demo.doctor.Starvation;
import demo.kinds.EventLoops;
import demo.roots.Storefront;
import demo.threads.Callers;
import demo.threads.CrossedLocks;
import demo.threads.VirtualCallers;
import io.poolscope.it.harness.Case;
import io.poolscope.it.harness.Host;
import io.poolscope.it.harness.Json;
import io.poolscope.it.harness.Jvm;
import io.poolscope.it.harness.Libraries;
import io.poolscope.it.harness.OnBuildJdk;
import io.poolscope.it.harness.OnJdk;
import io.poolscope.it.harness.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;

/** What the dashboard draws, live, in a saved report and from thread dumps. */
@Tag("soak")
@Order(1) // Its tests run in turn, so it starts early.
class DashboardPicturesIT extends InBrowser {
  @OnBuildJdk
  void drawsTheChainToTheRootOnTheFirstScreen(Jvm jvm) throws IOException {
    Host host = jvm.launch().longLived().start();
    host.create(Outage.class, "payments").call("slowTo", 1000);
    Json alarm =
        host.awaitAlarm(
            "backlog", "payments", found -> assertThat(found.toString()).contains("localhost:"));
    try (Tab tab = chromium.open(host.url())) {
      assertThat(tab.headline()).hasText("Backlog in payments");
      Locator root = tab.page.locator(".chain .root");
      assertThat(root).containsText("2 threads");
      assertThat(root).containsText("Peer.ask:");
      assertThat(root).containsText(alarm.list("chain").get(0).text("peer"));
      tab.page.setViewportSize(375, 700);
      assertThat(root).isInViewport();
      assertThat(tab.page.getByText("What to do")).isInViewport();
    }

    Host nested = jvm.launch().longLived().start();
    nested.create(Starvation.class).call("oneWay", "front", "back");
    nested.awaitAlarm("backlog", "front", found -> assertThat(found.list("chain")).hasSize(2));
    jvm.poolscope("report", nested.pid(), "-o", "nested.html").succeeded();
    try (Tab live = chromium.open(nested.url() + "/#/pools/front");
        Tab saved = chromium.openOffline(jvm.folder().resolve("nested.html"))) {
      saved.poolNames().getByText("front").click();
      for (Tab tab : List.of(live, saved)) {
        assertThat(tab.page.locator(".chain").first().locator("li"))
            .containsText(
                new Pattern[] {
                  Pattern.compile("^3 threadsWaiting for a subtask"),
                  Pattern.compile("waiting for1 threadRootSleeping")
                });
        tab.assertAccessible();
        assertThat(tab.errors).isEmpty();
      }
    }
  }

  @OnBuildJdk
  void theFlameGraphIsSplitZoomedSearchedAndSaved(Jvm jvm) throws IOException {
    Host host =
        jvm.launch().libraries("tomcat-embed-core", "tomcat-annotations-api").longLived().start();
    host.create(Storefront.class, "web", 3000);
    host.create(Callers.class, "hands", 1500).call("onHandMadePool");
    try (Tab tab = chromium.open(host.url() + "/#/pools/web")) {
      Locator graph = tab.region("Flame graph");
      assertThat(graph.locator("button.application").getByText("Reviews.doGet:")).isVisible();
      assertThat(graph.locator("button.wait").first()).containsText("In a remote call");
      assertThat(graph).not().containsText("StandardEngineValve");
      graph.getByLabel("Search frames").fill("enginevalve");
      assertThat(graph).containsText(Pattern.compile("(9\\d|100)% match"));
      graph.getByLabel("All frames").check();
      assertThat(graph.locator("button.match").first()).containsText("StandardEngineValve.invoke");
      graph.getByLabel("All frames").uncheck();
      graph.getByLabel("Split by entry").check();
      assertThat(graph.locator("button.entry").getByText("Reviews.doGet:")).isVisible();
      tab.assertAccessible();
    }
    host.await("/stacks?pool=hands", stacks -> assertThat(stacks.list("stacks")).isNotEmpty());
    jvm.poolscope("report", host.pid(), "-o", "saved.html").succeeded();
    try (Tab live = chromium.open(host.url());
        Tab saved = chromium.openOffline(jvm.folder().resolve("saved.html"))) {
      for (Tab tab : List.of(live, saved)) {
        tab.named(AriaRole.LINK, "Flame graph").click();
        Locator rows = tab.page.locator(".flame button.row");
        assertThat(rows.getByText("web")).isVisible();
        rows.getByText("hands").click();
        assertThat(rows).hasCount(1);
        assertThat(rows.boundingBox().width)
            .isEqualTo(tab.page.locator(".flame").boundingBox().width);
        tab.button("Zoom out").click();
        assertThat(rows.getByText("web")).isVisible();
        Path file = tab.page.waitForDownload(() -> tab.button("Save stacks").click()).path();
        assertThat(Files.readAllLines(file))
            .noneMatch(line -> line.contains("$$Lambda"))
            .allMatch(line -> line.matches("\\S+;\\[[a-z-]+] [1-9]\\d*"))
            .anyMatch(line -> line.matches("web;java.lang.Thread.run;.*;demo.Peer.ask;.*"));
        assertThat(tab.errors).isEmpty();
      }
    }
  }

  @OnBuildJdk
  void aFaultThatComesTwiceIsTwoIncidentsEachAtItsPeak(Jvm jvm) {
    Host host = jvm.launch().longLived().start();
    Case outage = host.create(Outage.class, "payments");
    outage.call("slowTo", 1000);
    host.awaitAlarm(
        "backlog", "payments", found -> assertThat(found.text("severity")).isEqualTo("critical"));
    host.patch("/pools/payments", "{\"max\": 3, \"core\": 3}");
    outage.call("slowTo", 1);
    host.awaitVerdict("healthy");
    Json first = host.get("/incidents").only("incidents", "rule", "backlog");
    try (Tab tab = chromium.open(host.url())) {
      assertThat(tab.page.locator(".verdict"))
          .containsText("Backlog in payments, critical at its worst");
    }
    outage.call("slowTo", 1000);
    host.awaitAlarm("backlog", "payments");
    jvm.poolscope("report", host.pid(), "-o", "saved.json").succeeded();
    jvm.poolscope("report", "saved.json", "-o", "saved.html").succeeded();

    try (Tab live = chromium.open(host.url());
        Tab saved = chromium.openOffline(jvm.folder().resolve("saved.html"))) {
      for (Tab tab : List.of(live, saved)) {
        tab.named(AriaRole.LINK, "Timeline").click();
        assertThat(tab.headline()).containsText("and 1 change");
        assertThat(tab.region("Timeline")).containsText("core threads 2 → 3");
        Locator backlogs = tab.named(AriaRole.LINK, "Backlog in payments");
        assertThat(backlogs).hasCount(2);
        tab.assertAccessible();

        backlogs.last().click();
        assertThat(tab.region("Findings"))
            .containsText(first.count("peak.evidence.queued") + " tasks queued");
        assertThat(tab.region("Findings")).containsText("Resolved, critical at its worst");
        assertThat(tab.region("Queue").locator(".chart"))
            .hasAccessibleName(Pattern.compile("Change 1 at .* Backlog ends at .* Worst at "));
        tab.assertAccessible();

        tab.page.goBack();
        backlogs.first().click();
        assertThat(tab.page.locator(".verdict")).containsText("Still open");
        assertThat(tab.errors).isEmpty();
      }
    }
  }

  @OnJdk(21)
  void loopsVirtualThreadsGroupsAndTheJvmHaveTheirPlace(Jvm jvm) {
    Host host = jvm.launch().libraries(Libraries.netty("")).longLived().start();
    host.create(EventLoops.class, "resting").call("start");
    Case loops = host.create(EventLoops.class, "io");
    loops.call("start");
    loops.call("holdOne", 7);
    host.create(VirtualCallers.class, "limited", Peer.NEVER).call("batchBehindSemaphore", 20);
    try (Tab tab = chromium.open(host.url())) {
      Locator card = tab.region("Event loops and carriers");
      assertThat(card.locator("tr").filter(new Locator.FilterOptions().setHasText("ioevent-loop")))
          .containsText("1 blocked");
      assertThat(card).not().containsText("resting");
      card.getByText("quiet row").click();
      assertThat(card).containsText("resting");
      assertThat(tab.region("The JVM")).containsText("Garbage collection");
      tab.assertAccessible();

      tab.region("Virtual threads").getByText("limited").click();
      assertThat(tab.headline()).hasText("limited");
      assertThat(tab.region("Where its threads are")).containsText("Waiting for a lock");
      assertThat(tab.region("Threads").locator("canvas")).isVisible();
      assertThat(tab.region("Flame graph")).containsText("VirtualCallers.");
      tab.assertAccessible();
      assertThat(tab.errors).isEmpty();
    }
  }

  @OnBuildJdk
  void aPageFromThreadDumpsSaysWhatItCannotShow(Jvm jvm) throws IOException {
    Host host = jvm.launch().start();
    host.create(CrossedLocks.class, "transfers", true).call("monitorsInWorkers");
    host.awaitAlarm("deadlock", "transfers");
    for (String name : List.of("one.txt", "two.txt")) {
      String dump = jvm.run(List.of(jvm.jdk().tool("jstack"), host.pid())).succeeded().stdout();
      Files.writeString(jvm.folder().resolve(name), dump);
    }
    jvm.poolscope("report", "one.txt", "two.txt", "-o", "dumps.html").succeeded();
    assertThat(jvm.poolscope("report", "one.txt", "-o", "dumps.json").stderr()).contains(".html");

    try (Tab tab = chromium.openOffline(jvm.folder().resolve("dumps.html"))) {
      assertThat(tab.headline()).hasText("Deadlock in transfers");
      assertThat(tab.page.locator(".verdict")).containsText("in 2 dumps");
      assertThat(tab.page.locator(".notice")).containsText("no queues, rates");
      assertThat(tab.page.locator(".chain")).containsText("CrossedLocks.");
      assertThat(tab.page.locator("body")).not().containsText(Pattern.compile("1970|null|NaN"));
      tab.assertAccessible();
      tab.region("Pools and thread groups").getByText("transfers").click();
      assertThat(tab.region("Flame graph")).containsText("2 threads at work");
      assertThat(tab.region("Flame graph")).containsText("CrossedLocks.credit:");
      assertThat(tab.errors).isEmpty();
    }
  }

  @OnBuildJdk
  void everyPageOfTheFirstReleasesReportOpens(Jvm jvm) {
    Path report =
        Project.ROOT.resolve("integration-tests/src/test/resources/released/944ba46/report.json");
    jvm.poolscope("report", report, "-o", "old.html").succeeded();
    try (Tab tab = chromium.openOffline(jvm.folder().resolve("old.html"))) {
      assertThat(tab.headline()).containsText("Starvation deadlock in starving");
      assertThat(tab.poolNames()).hasCount(8);
      for (String pool : tab.poolNames().allTextContents()) {
        tab.poolNames().getByText(pool).click();
        assertThat(tab.region("Workers")).isVisible();
        assertThat(tab.page.locator("main")).not().containsText(Pattern.compile("undefined|NaN"));
        tab.page.goBack();
      }
      tab.named(AriaRole.LINK, "Timeline").click();
      assertThat(tab.headline()).hasText("12 incidents and 8 changes");
      tab.named(AriaRole.LINK, "Backlog in crowded").click();
      assertThat(tab.region("Queue").locator("canvas")).isVisible();
      tab.named(AriaRole.LINK, "Flame graph").click();
      assertThat(tab.region("Flame graph")).containsText("No stacks were kept");
      assertThat(tab.errors).isEmpty();
    }
  }
}
