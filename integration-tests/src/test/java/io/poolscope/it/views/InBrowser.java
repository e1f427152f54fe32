package io.poolscope.it.views;

import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.TestInstance;

/** Tests that share a browser. With one instance for the class, they run in turn on one thread. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class InBrowser {
  Chromium chromium;

  @BeforeAll
  void startBrowser() {
    chromium = new Chromium();
  }

  @AfterAll
  void stopBrowser() {
    if (chromium != null) {
      chromium.close();
    }
  }
}
