package io.poolscope.it.views;

import com.microsoft.playwright.Browser;
import com.microsoft.playwright.BrowserType;
import com.microsoft.playwright.Playwright;
import com.microsoft.playwright.assertions.PlaywrightAssertions;
import io.poolscope.it.harness.Child;
import io.poolscope.it.harness.Required;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** The system's Chromium, headless, driven by the system's Node.js. It belongs to one thread. */
final class Chromium implements AutoCloseable {
  private final Playwright playwright;
  private final Browser browser;

  Chromium() {
    Path chromium = Required.program("chromium");
    Map<String, String> environment =
        Map.of(
            "PLAYWRIGHT_SKIP_BROWSER_DOWNLOAD",
            "1",
            "PLAYWRIGHT_NODEJS_PATH",
            Required.program("node").toString());
    playwright = Playwright.create(new Playwright.CreateOptions().setEnv(environment));
    browser =
        playwright
            .chromium()
            .launch(
                new BrowserType.LaunchOptions()
                    .setExecutablePath(chromium)
                    .setArgs(List.of("--disable-gpu", "--disable-quic", "--no-proxy-server")));
    PlaywrightAssertions.setDefaultAssertionTimeout((double) Child.PATIENCE.toMillis());
  }

  Tab open(String url) {
    return new Tab(browser, new Browser.NewPageOptions(), url);
  }

  Tab openOffline(Path file) {
    return new Tab(browser, new Browser.NewPageOptions().setOffline(true), file.toUri().toString());
  }

  @Override
  public void close() {
    playwright.close();
  }
}
