package demo.bench.row;

import com.microsoft.playwright.Browser;
import com.microsoft.playwright.BrowserType;
import com.microsoft.playwright.Playwright;
import demo.bench.figure.Report;
import demo.bench.figure.Samples;
import demo.bench.figure.Target;
import demo.bench.host.PoolThreads;
import demo.bench.host.Questions;
import demo.bench.host.RowsHost;
import demo.bench.jvm.Child;
import demo.bench.jvm.Contender;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.stream.Stream;

/** The dashboard in the system's Chromium, on a JVM with 1,000 rows and 20,000 threads. */
record DashboardCost(Plan plan, Report report) {
  private static final int ROWS = 1000;
  private static final int THREADS_EACH = 20;
  private static final int UPDATES_A_ROUND = 3;
  private static final String POOL_PAGE = "/#/pools/" + PoolThreads.poolName(0);

  /** The sparklines are full after a minute. */
  private static final Duration WARM_UP = Duration.ofSeconds(70);

  void updates() throws IOException, InterruptedException {
    inBrowser(
        (browser, url) -> {
          try (PageTab tab = new PageTab(browser, url)) {
            tab.page.waitForTimeout((double) WARM_UP.toMillis());
            time("overview", tab);
            showAllRows(tab);
            time("overview with all rows shown", tab);
          }
          for (Map.Entry<String, String> page :
              List.of(Map.entry("a pool's page", POOL_PAGE), Map.entry("flame graph", "/#/jvm"))) {
            try (PageTab tab = new PageTab(browser, url + page.getValue())) {
              time(page.getKey(), tab);
            }
          }
        });
  }

  private static void showAllRows(PageTab tab) {
    tab.page.locator("section[aria-label=Pools] button.more").click();
    tab.page.locator(".pool-name").nth(ROWS - 1).scrollIntoViewIfNeeded();
  }

  private void time(String page, PageTab tab) {
    tab.awaitUpdates(UPDATES_A_ROUND);
    List<Double> millis =
        Stream.generate(() -> tab.millisPerUpdate(UPDATES_A_ROUND))
            .limit(plan.rounds(7, 2))
            .toList();
    report.judge(page + ": ms an update", new Samples(millis), Target.atMost(100));
  }

  void growth() throws IOException, InterruptedException {
    inBrowser(
        (browser, url) -> {
          try (PageTab overview = new PageTab(browser, url);
              PageTab pool = new PageTab(browser, url + POOL_PAGE)) {
            overview.page.waitForTimeout(2.0 * (double) WARM_UP.toMillis());
            List<PageTab> tabs = List.of(overview, pool);
            List<List<Double>> before = tabs.stream().map(DashboardCost::sizes).toList();
            overview.page.waitForTimeout((double) plan.duration(1800, 30).toMillis());
            compare("overview", before.get(0), sizes(overview));
            compare("a pool's page", before.get(1), sizes(pool));
          }
        });
  }

  /** Of five looks the smallest, which is not in the middle of an update. */
  private static List<Double> sizes(PageTab tab) {
    double heap = Double.MAX_VALUE;
    double nodes = Double.MAX_VALUE;
    for (int look = 0; look < 5; look++) {
      tab.awaitUpdates(1);
      heap = Math.min(heap, tab.heapMegabytes());
      nodes = Math.min(nodes, tab.metric("Nodes"));
    }
    return List.of(heap, nodes);
  }

  private void compare(String page, List<Double> before, List<Double> after) {
    List<String> names = List.of("heap", "DOM nodes");
    for (int i = 0; i < names.size(); i++) {
      report.figure(page + ": " + names.get(i) + " before", Samples.of(before.get(i)));
      report.judge(
          page + ": " + names.get(i) + ", after / before",
          Samples.of(after.get(i) / before.get(i)),
          Target.atMost(1.1));
    }
  }

  private void inBrowser(BiConsumer<Browser, String> work)
      throws IOException, InterruptedException {
    Map<String, String> environment =
        Map.of(
            "PLAYWRIGHT_SKIP_BROWSER_DOWNLOAD",
            "1",
            "PLAYWRIGHT_NODEJS_PATH",
            onPath("node").toString());
    List<String> arguments =
        plan.host(
            Contender.POOLSCOPE,
            List.of("-Xmx2g", "-Xss256k"),
            RowsHost.class,
            String.valueOf(ROWS),
            String.valueOf(THREADS_EACH));
    try (Child host = Child.start(arguments);
        Playwright playwright =
            Playwright.create(new Playwright.CreateOptions().setEnv(environment))) {
      String url = host.awaitAgent().url();
      host.awaitLine(Questions.READY);
      work.accept(
          playwright
              .chromium()
              .launch(
                  new BrowserType.LaunchOptions()
                      .setExecutablePath(onPath("chromium"))
                      .setArgs(List.of("--disable-gpu", "--no-proxy-server"))),
          url);
    }
  }

  private static Path onPath(String program) throws IOException {
    return Stream.of(System.getenv().getOrDefault("PATH", "").split(File.pathSeparator, -1))
        .map(folder -> Path.of(folder, program))
        .filter(Files::isExecutable)
        .findFirst()
        .orElseThrow(() -> new IOException(program + " is not on the PATH"));
  }
}
