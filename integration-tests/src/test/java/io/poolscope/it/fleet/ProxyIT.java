package io.poolscope.it.fleet;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpsServer;
import demo.fleet.Orders;
import io.poolscope.it.harness.Case;
import io.poolscope.it.harness.Child;
import io.poolscope.it.harness.Eventually;
import io.poolscope.it.harness.Host;
import io.poolscope.it.harness.Jvm;
import io.poolscope.it.harness.Launch;
import io.poolscope.it.harness.OnBuildJdk;
import io.poolscope.it.harness.OnEveryJdk;
import io.poolscope.it.harness.Required;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Outgoing requests through real proxies. */
class ProxyIT {
  private static final String DOCUMENT = "pools: [{match: orders, max: 7}]\n";

  /** The JVM otherwise leaves loopback out. */
  private static final String[] NO_EXCEPTIONS = {"-Dhttp.nonProxyHosts=", "-DsocksNonProxyHosts="};

  private final int port = Loopback.freePort();

  private Child tinyproxy(Jvm jvm) throws IOException {
    jvm.write("proxy.conf", "Port " + port + "\nListen 127.0.0.1\nLogLevel Connect\nTimeout 60\n");
    Child proxy =
        jvm.spawn(List.of(Required.program("tinyproxy"), "-d", "-c", "proxy.conf"), Map.of());
    Loopback.awaitListener(port);
    return proxy;
  }

  private Launch behind(Jvm jvm, String... prefixes) {
    Launch launch = jvm.launch().flags(NO_EXCEPTIONS);
    for (String prefix : prefixes) {
      launch.flags("-D" + prefix + "Host=127.0.0.1", "-D" + prefix + "Port=" + port);
    }
    return launch;
  }

  @OnEveryJdk
  void configurationGoesThroughATunnelAndAlertsThroughTheProxy(Jvm jvm) throws Exception {
    Child proxy = tinyproxy(jvm);
    Path store = jvm.folder().resolve("store.jks");
    try (ChatMock chat = new ChatMock()) {
      HttpsServer centre =
          ConfigurationIT.serveOverTls(
              jvm, store, DOCUMENT + "alerts:\n" + chat.entry("slack", ""));
      try {
        String server = "127.0.0.1:" + centre.getAddress().getPort();
        Host host =
            behind(jvm, "http.proxy", "https.proxy")
                .flags("-Djavax.net.ssl.trustStore=" + store)
                .environment("POOLSCOPE_ALERT_KEY", ChatMock.KEY)
                .environment("POOLSCOPE_ALERT_SECRET", ChatMock.SECRET)
                .option("proxy", "jvm")
                .option("config", "https://" + server + "/pools.yaml")
                .start();
        host.create(Orders.class, "orders");

        Eventually.holds(() -> assertThat(chat.text("slack")).contains("max 2 to 7"));
        Eventually.holds(
            () ->
                assertThat(proxy.stdout())
                    .contains("CONNECT " + server, "POST http://127.0.0.1:")
                    .doesNotContain("pools.yaml"));
        host.exit();
      } finally {
        centre.stop(0);
      }
    }
  }

  @OnBuildJdk
  void aSocksProxyIsUsedOnlyIfAskedForAndNamedWhenItFails(Jvm jvm) throws IOException {
    Path microsocks = Required.program("microsocks");
    try (ConfigCentreMock centre = new ConfigCentreMock(false)) {
      centre.document = DOCUMENT;
      jvm.write("credentials", "secret: " + ConfigCentreMock.SECRET);
      List<Host> hosts =
          Stream.of("off", "jvm")
              .map(
                  proxy ->
                      behind(jvm, "socksProxy")
                          .option("proxy", proxy)
                          .option("config", centre.url("apollo", "/shop/default/pools.yaml"))
                          .option("config-credentials-file", "credentials")
                          .start())
              .toList();
      List<Case> pools = hosts.stream().map(host -> host.create(Orders.class, "orders")).toList();

      Eventually.holds(() -> assertThat(pools.get(0).call("sizes")).isEqualTo("2/7/200"));
      hosts.get(1).process().awaitStderr("through the proxy 127.0.0.1:" + port);

      jvm.spawn(List.of(microsocks, "-i", "127.0.0.1", "-p", port), Map.of());
      Eventually.holds(() -> assertThat(pools.get(1).call("sizes")).isEqualTo("2/7/200"));
      hosts.forEach(Host::exit);
    }
  }
}
