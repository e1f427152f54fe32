package io.poolscope.it.fleet;

import static io.poolscope.it.fleet.ConfigCentreMock.PASSWORD;
import static io.poolscope.it.fleet.ConfigCentreMock.SECRET;
import static org.assertj.core.api.Assertions.assertThat;

import demo.fleet.Orders;
import io.poolscope.it.harness.Case;
import io.poolscope.it.harness.Eventually;
import io.poolscope.it.harness.Exit;
import io.poolscope.it.harness.Host;
import io.poolscope.it.harness.Jvm;
import io.poolscope.it.harness.Mode;
import io.poolscope.it.harness.OnBuildJdk;
import io.poolscope.it.harness.OnEveryJdk;
import java.io.IOException;
import java.util.List;

/** Nacos and Apollo, against mocks. */
class ConfigCentresIT {
  private static final String IN_NACOS = "/shop.yaml?group=POOLS&namespace=prod";
  private static final String LOGIN = "username: shop\npassword: " + PASSWORD;

  private static void follows(Jvm jvm, ConfigCentreMock centre, String url, String credentials)
      throws IOException {
    jvm.write("credentials", credentials);
    centre.document = "# 订单\npools: [{match: 订单, max: 7}]";
    Host host =
        jvm.launch()
            .option("config", url)
            .option("config-credentials-file", "credentials")
            .option("config-interval", "200ms")
            .start();
    Case pool = host.create(Orders.class, "订单");
    Eventually.holds(() -> assertThat(pool.call("sizes")).isEqualTo("2/7/200"));

    centre.isDown = true;
    host.await(
        "/stats",
        stats ->
            assertThat(stats.texts("agent.degraded").toString())
                .contains("HTTP 503", "stays in force"));
    centre.forgetTokens();
    centre.document = "pools: [{match: 订单, max: 9}]";
    centre.isDown = false;

    Eventually.holds(() -> assertThat(pool.call("sizes")).isEqualTo("2/9/200"));
    assertThat(host.text("/report") + host.exit().stderr()).doesNotContain(PASSWORD, SECRET);
  }

  @OnEveryJdk
  void nacosOfEitherApiIsLoggedInToOnceForEachToken(Jvm jvm) throws IOException {
    try (ConfigCentreMock centre = new ConfigCentreMock(jvm.jdk().release() >= 17)) {
      follows(jvm, centre, centre.url("nacos", IN_NACOS), LOGIN);
      assertThat(centre.logins).hasValue(2);
    }
  }

  @OnBuildJdk
  void nacosWithAnAccessKey(Jvm jvm) throws IOException {
    try (ConfigCentreMock centre = new ConfigCentreMock(false)) {
      follows(jvm, centre, centre.url("nacos", IN_NACOS), "access-key: ak\nsecret-key: " + SECRET);
    }
  }

  @OnBuildJdk(modes = {Mode.PREMAIN, Mode.ATTACH})
  void apolloWithItsSecret(Jvm jvm) throws IOException {
    try (ConfigCentreMock centre = new ConfigCentreMock(false)) {
      follows(jvm, centre, centre.url("apollo", "/shop/default/pools.yaml"), "secret: " + SECRET);
    }
  }

  @OnBuildJdk
  void eachMistakeIsNamed(Jvm jvm) throws IOException {
    try (ConfigCentreMock old = new ConfigCentreMock(false);
        ConfigCentreMock latest = new ConfigCentreMock(true)) {
      for (ConfigCentreMock nacos : List.of(old, latest)) {
        assertThat(refusal(jvm, nacos.url("nacos", "/other.yaml"), LOGIN))
            .contains("has no document");
        assertThat(refusal(jvm, nacos.url("nacos", IN_NACOS), "username: shop\npassword: wr0ng"))
            .contains("refused the login");
      }
      assertThat(refusal(jvm, old.url("nacos", "/shop.yaml?tenant=prod"), LOGIN))
          .contains("not of the form");
      assertThat(refusal(jvm, "nacos://shop:wr0ng@127.0.0.1:1/shop.yaml", LOGIN))
          .contains("belongs in config-credentials-file");
      assertThat(refusal(jvm, old.url("apollo", "/shop/default/pools.yaml"), "secret: wr0ng"))
          .contains("HTTP 401", "clocks");
      assertThat(refusal(jvm, old.url("apollo", "/shop/default/pools"), "secret: " + SECRET))
          .contains("ends in .yaml");
      assertThat(refusal(jvm, old.url("apollo", "/shop/default/application"), "secret: " + SECRET))
          .contains("holds properties");
    }
  }

  private static String refusal(Jvm jvm, String url, String credentials) throws IOException {
    jvm.write("credentials", credentials);
    Exit exit = jvm.poolscope("test-alert", url, "--config-credentials-file", "credentials");
    assertThat(exit.status()).as("%s", exit).isEqualTo(3);
    assertThat(exit.stderr()).doesNotContain("wr0ng", PASSWORD, SECRET);
    return exit.stderr();
  }
}
