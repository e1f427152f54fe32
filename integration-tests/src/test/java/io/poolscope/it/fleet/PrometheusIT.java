package io.poolscope.it.fleet;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import demo.fleet.Orders;
import io.poolscope.it.harness.Case;
import io.poolscope.it.harness.Child;
import io.poolscope.it.harness.Eventually;
import io.poolscope.it.harness.Exit;
import io.poolscope.it.harness.Host;
import io.poolscope.it.harness.Json;
import io.poolscope.it.harness.Jvm;
import io.poolscope.it.harness.OnBuildJdk;
import io.poolscope.it.harness.Project;
import io.poolscope.it.harness.Required;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

class PrometheusIT {
  private static final Path RULES = Project.ROOT.resolve("docs/prometheus/rules.yml");

  private String api;

  @OnBuildJdk
  void theShippedRulesPassTheirUnitTests(Jvm jvm) {
    Path promtool = Required.program("promtool");
    jvm.run(List.of(promtool, "test", "rules", RULES.resolveSibling("rules-test.yml"))).succeeded();
  }

  @OnBuildJdk
  void aRealPrometheusScrapesThreeJvmsAndFiresOnABacklog(Jvm jvm) throws IOException {
    jvm.expectDegraded("invalid_token");
    Path promtool = Required.program("promtool");
    try (ChatMock chat = new ChatMock()) {
      Path config = jvm.folder().resolve("poolscope.yaml");
      Files.writeString(config, "alerts:\n" + chat.entry("slack", ""));
      List<Host> hosts = List.of(start(jvm, config), start(jvm, config), start(jvm, config));
      List<Case> orders = hosts.stream().map(host -> host.create(Orders.class, "orders")).toList();
      startPrometheus(jvm, hosts.stream().map(PrometheusIT::metricsAddress).toList());

      orders.forEach(each -> each.call("run", 98));
      awaitValue("sum(poolscope_tasks_completed_total{pool='orders'})", "300");
      awaitValue("sum(poolscope_run_time_seconds_bucket{pool='orders',le='+Inf'})", "300");
      assertThat(query("ALERTS")).isEmpty();

      orders.get(0).call("overload");
      String firing = "ALERTS{alertname='PoolscopeFinding',alertstate='firing',rule='backlog'}";
      awaitValue("count(" + firing + ")", "1");
      assertThat(query(firing).get(0).text("metric.instance"))
          .isEqualTo(metricsAddress(hosts.get(0)));

      List<String> queries = shippedQueries();
      assertThat(queries).hasSizeGreaterThan(20);
      for (String expression : queries) {
        Eventually.holds(
            () -> {
              orders.get(1).call("fail");
              assertThat(query(expression))
                  .as(expression)
                  .anyMatch(series -> !series.text("value.1").equals("NaN"));
            });
      }

      Child check = jvm.spawn(List.of(promtool, "check", "metrics"), Map.of());
      check.send(hosts.get(0).text("/metrics").strip());
      assertThat(check.awaitExit()).isEqualTo(new Exit(0, "", ""));
    }
  }

  @OnBuildJdk
  void theMetricsAddressIsTakenOnceFreeAndServesNothingElse(Jvm jvm) throws IOException {
    int port = Loopback.freePort();
    Host host;
    try (ServerSocket busy = new ServerSocket(port, 1, InetAddress.getLoopbackAddress())) {
      host =
          jvm.launch()
              .option("metrics-address", "127.0.0.1:" + busy.getLocalPort())
              .option("auth", "all")
              .start();
      assertThat(host.getWithToken("/stats").texts("agent.degraded"))
          .anyMatch(sentence -> sentence.contains("metrics-address"));
    }
    String url = "http://" + metricsAddress(host);
    assertThat(Loopback.get(url + "/metrics").body()).contains("\npoolscope_degraded 0\n");
    assertThat(Loopback.get(url + "/health").statusCode()).isEqualTo(200);
    assertThat(Loopback.get(url + "/stats").statusCode()).isEqualTo(404);
    assertThat(host.request("GET", "/metrics", "").statusCode()).isEqualTo(401);
  }

  @OnBuildJdk
  void countersGrowAcrossPoolsThatEndAndAreMadeAgain(Jvm jvm) {
    Host host = jvm.launch().start();
    for (int made = 1; made <= 10; made++) {
      host.create(Orders.class, "orders").call("shutdown");
      assertThat(host.text("/metrics").lines())
          .filteredOn(line -> line.startsWith("poolscope_tasks_completed_total{pool=\"orders"))
          .singleElement()
          .asString()
          .endsWith("} " + 2 * made);
    }
  }

  /** Its Slack key is wrong, so that the rules on lost alerts have something to show. */
  private static Host start(Jvm jvm, Path config) {
    return jvm.launch()
        .option("metrics-address", "127.0.0.1:0")
        .option("config", config)
        .environment("POOLSCOPE_ALERT_KEY", "revoked")
        .environment("POOLSCOPE_ALERT_SECRET", "unused")
        .start();
  }

  private static String metricsAddress(Host host) {
    return host.process().awaitStderr("metrics at http://(\\S+)/metrics").group(1);
  }

  private void startPrometheus(Jvm jvm, List<String> targets) throws IOException {
    Files.writeString(
        jvm.folder().resolve("prometheus.yml"),
        """
        global: {scrape_interval: 1s, evaluation_interval: 1s}
        rule_files: ['%s']
        scrape_configs: [{job_name: shop, static_configs: [{targets: ['%s']}]}]
        """
            .formatted(RULES, String.join("', '", targets)));
    String address = "127.0.0.1:" + Loopback.freePort();
    jvm.spawn(
            List.of(
                Required.program("prometheus"),
                "--config.file=prometheus.yml",
                "--storage.tsdb.path=data",
                "--web.listen-address=" + address),
            Map.of())
        .awaitStderr("Server is ready to receive web requests");
    api = "http://" + address + "/api/v1/";
  }

  private List<String> shippedQueries() throws IOException {
    List<String> queries = new ArrayList<>();
    Json dashboard =
        Json.parse(Files.readString(Project.ROOT.resolve("docs/grafana/dashboard.json")));
    for (Json panel : dashboard.list("panels")) {
      panel.list("targets").forEach(target -> queries.add(target.text("expr")));
    }
    for (Json variable : dashboard.where("templating.list", "type", "query")) {
      queries.add(
          variable
              .text("query")
              .replaceFirst("label_values\\((.*), (\\w+)\\)", "count by ($2) ($1)"));
    }
    queries.replaceAll(
        query ->
            query.replace("$__rate_interval", "1m").replaceAll("\\$(job|instance|pool)", ".*"));
    Json.parse(Loopback.get(api + "rules").body())
        .list("data.groups.0.rules")
        .forEach(rule -> queries.add(rule.text("query")));
    return queries;
  }

  private void awaitValue(String expression, String value) {
    Eventually.holds(
        () ->
            assertThat(query(expression))
                .map(series -> series.text("value.1"))
                .containsExactly(value));
  }

  private List<Json> query(String expression) {
    String url = api + "query?query=" + URLEncoder.encode(expression, UTF_8);
    return Json.parse(Loopback.get(url).body()).list("data.result");
  }
}
