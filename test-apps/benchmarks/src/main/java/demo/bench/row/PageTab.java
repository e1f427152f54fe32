package demo.bench.row;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.microsoft.playwright.Browser;
import com.microsoft.playwright.CDPSession;
import com.microsoft.playwright.Page;

/** The dashboard in a tab of Chromium, with what the browser itself measures of it. */
final class PageTab implements AutoCloseable {
  private static final double PATIENCE_MILLIS = 120_000;

  final Page page;

  private final CDPSession tools;

  PageTab(Browser browser, String url) {
    page = browser.newPage(new Browser.NewPageOptions().setViewportSize(1280, 900));
    page.setDefaultTimeout(PATIENCE_MILLIS);
    tools = page.context().newCDPSession(page);
    JsonObject onCpu = new JsonObject();
    onCpu.addProperty("timeDomain", "threadTicks");
    tools.send("Performance.enable", onCpu);
    page.navigate(url);
    page.locator("h1").waitFor();
  }

  /** All that the page's thread does for one: parsing, script, style, layout and paint. */
  double millisPerUpdate(int updates) {
    awaitUpdates(1);
    double before = metric("TaskDuration");
    awaitUpdates(updates);
    return 1000 * (metric("TaskDuration") - before) / updates;
  }

  /** Each update begins with this request. */
  void awaitUpdates(int updates) {
    for (int i = 0; i < updates; i++) {
      page.waitForRequest(request -> request.url().contains("/findings"), () -> {});
    }
  }

  double heapMegabytes() {
    tools.send("HeapProfiler.collectGarbage");
    return metric("JSHeapUsedSize") / 1e6;
  }

  double metric(String name) {
    for (JsonElement metric : tools.send("Performance.getMetrics").getAsJsonArray("metrics")) {
      if (metric.getAsJsonObject().get("name").getAsString().equals(name)) {
        return metric.getAsJsonObject().get("value").getAsDouble();
      }
    }
    throw new IllegalStateException("Chromium has no metric " + name);
  }

  @Override
  public void close() {
    page.close();
  }
}
