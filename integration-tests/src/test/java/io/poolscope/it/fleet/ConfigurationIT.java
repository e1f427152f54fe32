package io.poolscope.it.fleet;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import demo.fleet.LateTls;
import demo.fleet.Orders;
import demo.harm.LateChoices;
import io.poolscope.it.harness.Case;
import io.poolscope.it.harness.Eventually;
import io.poolscope.it.harness.Exit;
import io.poolscope.it.harness.Host;
import io.poolscope.it.harness.Jvm;
import io.poolscope.it.harness.OnBuildJdk;
import io.poolscope.it.harness.OnEveryJdk;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.util.List;
import java.util.Map;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;

class ConfigurationIT {
  private static final String PASSWORD = "changeit";

  @OnBuildJdk
  void aConfigMapsEditsApplyAndItsMistakesDoNot(Jvm jvm) throws IOException {
    Path file = jvm.folder().resolve("poolscope.yaml");
    Files.createSymbolicLink(file, Path.of("..data/poolscope.yaml"));
    swap(jvm, "\ufeff# 订单\r\npools:\r\n  - {match: 'orders*', core: 4, max: 6}\r\n");
    Host host = jvm.launch().option("config", file).start();
    Case orders = host.create(Orders.class, "orders");
    awaitSizes(orders, "4/6/200");

    host.patch("/pools/orders", "{\"core\": 5}");
    swap(jvm, "pools: [{match: 'orders*', core: 4, max: 6, queue-capacity: 50}]");
    awaitSizes(orders, "5/6/50");

    swap(jvm, "pools:\n  - match: 'orders*'\n    max: 9\n    core: many\n");
    host.await(
        "/stats",
        stats ->
            assertThat(stats.texts("agent.degraded").toString()).contains("line 4: core takes"));
    Case later = host.create(Orders.class, "orders-eu");
    awaitSizes(later, "4/6/50");
    assertThat(orders.call("sizes")).isEqualTo("5/6/50");

    swap(jvm, "pools: []");
    awaitSizes(later, "2/2/200");
    assertThat(host.get("/changes").where("changes", "pool", "orders-eu"))
        .map(change -> change.text("source"))
        .containsExactly("config", "config");
  }

  @OnBuildJdk
  void namesThresholdsAndIgnoresReachTheFigures(Jvm jvm) throws IOException {
    Path file =
        Files.writeString(
            jvm.folder().resolve("poolscope.yaml"),
            """
            pools: [{match: 订单, thresholds: {run-time: 50ms}}]
            names: {pools: {"ord*": 订单}, tasks: {"*Lookup": look-up}}
            ignore: [{rule: backlog, match: 订单}]
            """);
    Host host = jvm.launch().option("config", file).start();
    host.create(Orders.class, "orders").call("overload");
    host.awaitAlarm("slow-tasks", "订单");
    host.awaitAlarm("rejecting", "订单");
    // A backlog would open after 9 ticks with a queue, and one more for which that holds.
    host.awaitPool(
        "订单",
        now ->
            assertThat(now.list("history.queued"))
                .filteredOn(queued -> queued.node().asInt() > 0)
                .hasSizeGreaterThanOrEqualTo(12));
    assertThat(host.get("/findings?all=true").where("findings", "rule", "backlog")).isEmpty();
    assertThat(host.text("/metrics"))
        .contains("poolscope_tasks_completed_total{pool=\"订单\",task=\"look-up\"} 2\n");
  }

  @OnEveryJdk
  void httpsChecksTheServerAndLeavesTheHostItsOwnChoices(Jvm jvm) throws Exception {
    Path store = jvm.folder().resolve("store.jks");
    HttpsServer server = serveOverTls(jvm, store, "pools: [{match: orders, max: 7}]");
    try {
      String url = "https://127.0.0.1:" + server.getAddress().getPort() + "/";
      String trust = "-Djavax.net.ssl.trustStore=" + store;
      Host host = jvm.launch().flags(trust).option("config", url).start();
      awaitSizes(host.create(Orders.class, "orders"), "2/7/200");
      assertThat(host.create(LateChoices.class).call("chooseLogging")).isEqualTo("true");
      assertThat(host.create(LateTls.class).call("choiceIsRead")).isEqualTo("true");

      Exit misnamed =
          jvm.spawn(
                  Jvm.poolscopeCommand(
                      jvm.jdk(), "test-alert", url.replace("127.0.0.1", "localhost")),
                  Map.of("JAVA_TOOL_OPTIONS", trust))
              .awaitExit();
      assertThat(misnamed.status()).isEqualTo(3);
      assertThat(misnamed.stderr()).contains("SSLHandshakeException", "matching localhost");
      assertThat(jvm.poolscope("test-alert", url).stderr()).contains("PKIX path building failed");
      // While the server is up, or the next poll would leave the agent degraded.
      host.exit();
    } finally {
      server.stop(0);
    }
  }

  static HttpsServer serveOverTls(Jvm jvm, Path store, String document) throws Exception {
    String keytool =
        "%s -genkeypair -keyalg EC -dname CN=centre -ext san=ip:127.0.0.1 -storetype JKS"
            + " -keystore store.jks -storepass %2$s -keypass %2$s";
    jvm.run(List.of(keytool.formatted(jvm.jdk().tool("keytool"), PASSWORD).split(" ", -1)))
        .succeeded();
    KeyManagerFactory keys = KeyManagerFactory.getInstance("PKIX");
    keys.init(KeyStore.getInstance(store.toFile(), PASSWORD.toCharArray()), PASSWORD.toCharArray());
    SSLContext tls = SSLContext.getInstance("TLS");
    tls.init(keys.getKeyManagers(), null, null);
    HttpsServer server =
        HttpsServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.setHttpsConfigurator(new HttpsConfigurator(tls));
    server.createContext(
        "/",
        exchange -> {
          try (exchange) {
            exchange.sendResponseHeaders(200, 0);
            exchange.getResponseBody().write(document.getBytes(UTF_8));
          }
        });
    server.start();
    return server;
  }

  /** As the kubelet does: a new folder, and a rename of the link to it. */
  private static void swap(Jvm jvm, String document) throws IOException {
    Path version = Files.createTempDirectory(jvm.folder(), "..version");
    Files.writeString(version.resolve("poolscope.yaml"), document);
    Path link = Files.createSymbolicLink(jvm.folder().resolve("..data_tmp"), version);
    Files.move(link, jvm.folder().resolve("..data"), ATOMIC_MOVE);
  }

  private static void awaitSizes(Case pool, String sizes) {
    Eventually.holds(() -> assertThat(pool.call("sizes")).isEqualTo(sizes));
  }
}
