package io.poolscope.it.fleet;

import static org.assertj.core.api.Assertions.assertThat;

import demo.fleet.Orders;
import io.poolscope.it.harness.Case;
import io.poolscope.it.harness.Child;
import io.poolscope.it.harness.Eventually;
import io.poolscope.it.harness.Host;
import io.poolscope.it.harness.Jvm;
import io.poolscope.it.harness.OnBuildJdk;
import io.poolscope.it.harness.Required;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

class ConsulIT {
  private static final String TOKEN = "5d0f3a52-7b1c-4e0e-9c55-0123456789ab";

  private final int port = Loopback.freePort();
  private final String key = "http://127.0.0.1:" + port + "/v1/kv/poolscope/shop";

  @OnBuildJdk
  void oneWriteResizesThreeJvmsAndARestartOfTheServerLosesNothing(Jvm jvm) throws IOException {
    List<Object> command = consul(jvm);
    Child consul = jvm.spawn(command, Map.of());
    consul.awaitStdout("Consul agent running");
    Path headers = Files.writeString(jvm.folder().resolve("headers"), "X-Consul-Token: " + TOKEN);
    List<Host> hosts =
        Stream.generate(
                () ->
                    jvm.launch()
                        .option("config", key + "?raw")
                        .option("config-headers-file", headers)
                        .start())
            .limit(3)
            .toList();
    List<Case> pools = hosts.stream().map(host -> host.create(Orders.class, "orders")).toList();

    write("pools: [{match: orders, core: 6, max: 8}]");
    awaitSizes(pools, "6/8/200");
    hosts.get(0).patch("/pools/orders", "{\"core\": 7}");

    consul.close();
    for (Host host : hosts) {
      host.await(
          "/stats",
          stats ->
              assertThat(stats.texts("agent.degraded").toString()).contains("cannot be fetched"));
    }
    jvm.spawn(command, Map.of());
    for (Host host : hosts) {
      host.await("/health", health -> assertThat(health.text("status")).isEqualTo("ok"));
    }
    hosts.get(0).awaitTicks("orders", 2);
    assertThat(pools)
        .map(pool -> pool.call("sizes"))
        .containsExactly("7/8/200", "6/8/200", "6/8/200");
    assertThat(hosts.get(1).get("/changes").list("changes"))
        .map(change -> change.text("source"))
        .containsExactly("config");

    write("pools: [{match: orders, core: 3, max: 3}]");
    awaitSizes(pools, "3/3/200");
    assertThat(hosts.get(2).exit().stderr()).doesNotContain(TOKEN);
  }

  private List<Object> consul(Jvm jvm) throws IOException {
    Path program = Required.program("consul", Path.of("/opt/poolscope-ci/consul/bin"));
    Files.writeString(
        jvm.folder().resolve("consul.json"),
        """
        {"server": true, "bootstrap": true, "node_name": "test", "data_dir": "data",
         "bind_addr": "127.0.0.1", "client_addr": "127.0.0.1",
         "disable_update_check": true, "disable_anonymous_signature": true,
         "performance": {"raft_multiplier": 1},
         "acl": {"enabled": true, "default_policy": "deny", "tokens": {"master": "%s"}},
         "ports": {"http": %d, "server": %d, "serf_lan": %d, "serf_wan": -1, "dns": -1, "grpc": -1}}
        """
            .formatted(TOKEN, port, Loopback.freePort(), Loopback.freePort()));
    return List.of(program, "agent", "-config-file=consul.json");
  }

  /** Repeated until the server has a leader. */
  private void write(String document) {
    Eventually.holds(
        () ->
            assertThat(Loopback.send("PUT", key, document, "X-Consul-Token", TOKEN).body().strip())
                .isEqualTo("true"));
  }

  private static void awaitSizes(List<Case> pools, String sizes) {
    Eventually.holds(() -> assertThat(pools).map(pool -> pool.call("sizes")).containsOnly(sizes));
  }
}
