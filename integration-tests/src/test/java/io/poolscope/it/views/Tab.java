package io.poolscope.it.views;

import static org.assertj.core.api.Assertions.assertThat;

import com.deque.html.axecore.playwright.AxeBuilder;
import com.deque.html.axecore.results.AxeResults;
import com.microsoft.playwright.Browser;
import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.AriaRole;
import io.poolscope.it.harness.Child;
import java.util.ArrayList;
import java.util.List;

/** A browser tab, with what it has requested and the errors that it has seen. */
final class Tab implements AutoCloseable {
  final Page page;
  final List<String> requests = new ArrayList<>();
  final List<String> errors = new ArrayList<>();

  Tab(Browser browser, Browser.NewPageOptions options, String url) {
    page = browser.newPage(options.setViewportSize(1280, 900));
    page.setDefaultTimeout((double) Child.PATIENCE.toMillis());
    page.onRequest(request -> requests.add(request.url()));
    page.onPageError(errors::add);
    page.onConsoleMessage(
        message -> {
          if (message.type().equals("error")) {
            errors.add(message.text());
          }
        });
    page.navigate(url);
  }

  Locator headline() {
    return page.locator("h1");
  }

  /** A card, or the findings. */
  Locator region(String name) {
    return named(AriaRole.REGION, name);
  }

  Locator button(String name) {
    return named(AriaRole.BUTTON, name);
  }

  Locator named(AriaRole role, String name) {
    return page.getByRole(role, new Page.GetByRoleOptions().setName(name).setExact(true));
  }

  Locator poolNames() {
    return page.locator(".pool-name a");
  }

  void giveToken(String token) {
    Locator field = page.locator("dialog[open] input");
    field.fill(token);
    field.press("Enter");
  }

  /** Wide in the light theme and narrow in the dark one, where nothing may stick out either. */
  void assertAccessible() {
    assertNoSeriousViolation();
    button("Switch to the dark theme").click();
    page.setViewportSize(375, 700);
    assertNoSeriousViolation();
    assertThat(page.evaluate("document.documentElement.scrollWidth")).isEqualTo(375);
    page.setViewportSize(1280, 900);
    button("Switch to the light theme").click();
  }

  void assertNoSeriousViolation() {
    AxeResults results = new AxeBuilder(page).setLegacyMode(true).analyze();
    assertThat(results.getPasses()).isNotEmpty();
    assertThat(results.getViolations())
        .filteredOn(rule -> rule.getImpact().matches("serious|critical"))
        .flatMap(
            rule ->
                rule.getNodes().stream()
                    .map(node -> node.getHtml() + node.getFailureSummary())
                    .toList())
        .isEmpty();
  }

  @Override
  public void close() {
    page.close();
  }
}
