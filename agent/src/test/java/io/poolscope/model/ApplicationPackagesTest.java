package io.poolscope.model;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class ApplicationPackagesTest {
  @Test
  void aLibraryThatWasMovedBelowTheApplicationIsNotPartOfIt() {
    ApplicationPackages packages = ApplicationPackages.parse("shop;org.apache.acme");
    assertThat(List.of("shop.Cart", "shop.org.chart.Team", "shop.io.Files", "org.apache.acme.Main"))
        .allMatch(packages::contain);
    assertThat(
            List.of("shop.org.eclipse.jetty.server.Server", "org.apache.acme.shaded.cache.Loader"))
        .allMatch(packages::exclude);
    assertThat(ApplicationPackages.parse("shop;shop.shaded").contain("shop.shaded.Own")).isTrue();
  }
}
