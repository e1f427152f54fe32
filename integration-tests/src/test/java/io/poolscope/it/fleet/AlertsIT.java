package io.poolscope.it.fleet;

import static io.poolscope.it.fleet.ChatMock.KEY;
import static io.poolscope.it.fleet.ChatMock.SECRET;
import static io.poolscope.it.fleet.ChatMock.TYPES;
import static org.assertj.core.api.Assertions.assertThat;

import demo.control.PacedCalls;
import demo.fleet.Orders;
import io.poolscope.it.harness.Case;
import io.poolscope.it.harness.Eventually;
import io.poolscope.it.harness.Exit;
import io.poolscope.it.harness.Host;
import io.poolscope.it.harness.Jvm;
import io.poolscope.it.harness.OnBuildJdk;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;

class AlertsIT {
  private final ChatMock chat = new ChatMock();

  AlertsIT() throws IOException {}

  @AfterEach
  void stop() {
    chat.close();
  }

  @OnBuildJdk
  void theTestCommandReachesEachServiceOrGivesItsError(Jvm jvm) throws IOException {
    Path config = everyChannel(jvm, "");
    assertThat(testAlert(jvm, config, KEY, SECRET).succeeded().stdout()).hasLineCount(5);
    TYPES.forEach(type -> assertThat(chat.text(type)).contains("TEST of this channel"));

    Exit refused = testAlert(jvm, config, "wr0ngK3y", "wr0ngS3cret");
    assertThat(refused.status()).isEqualTo(3);
    assertThat(refused.stdout()).isEmpty();
    assertThat(refused.stderr())
        .contains(
            "webhook channel on line 2: HTTP 403",
            "slack channel on line 3: HTTP 403 (invalid_token)",
            "dingtalk channel on line 4: errcode 310000 (sign not match)",
            "wecom channel on line 5: errcode 93000",
            "feishu channel on line 6: code 19021")
        .doesNotContain("wr0ng");
  }

  @OnBuildJdk
  void anIncidentIsToldFromStartToEndAndWithoutTheApplicationsData(Jvm jvm) throws IOException {
    Host host = start(jvm, everyChannel(jvm, ", events: [findings, changes, pools]"));
    Case orders = host.create(Orders.class, "orders");
    orders.call("overload");
    everyChannelShows("backlog in pool orders\n", "shop on ", "Cause: sleep", "Advice: ");
    orders.call("relieve");
    host.patch("/pools/orders", "{\"core\": 4, \"max\": 4, \"reason\": \"sale\"}");
    everyChannelShows(
        "CREATED pool orders",
        "CHANGED pool orders: core 2 to 4, max 2 to 4",
        "Reason: sale",
        "RESOLVED backlog in pool orders");
    assertThat(chat.webhookEvents())
        .filteredOn(event -> event.text("event").equals("settings-changed"))
        .singleElement()
        .satisfies(event -> assertThat(event.count("change.after.core")).isEqualTo(4));

    orders.call("fail");
    orders.call("shutdown");
    Eventually.holds(() -> assertThat(chat.text("webhook")).contains("ENDED pool orders"));
    host.exit();
    assertThat(chat.text("webhook")).contains("swallowed-exception in pool orders");
    assertThat(chat.webhookEvents().toString()).doesNotContain("4111");
  }

  @OnBuildJdk
  void aWebhookGetsEachStepOfATuningAndAChatOneSummary(Jvm jvm) throws IOException {
    Host host = start(jvm, everyChannel(jvm, ""));
    host.create(PacedCalls.InPool.class, "billing", 2, 25, 200, 2);
    host.awaitTicks("billing", 2);
    host.requestWithToken("POST", "/pools/billing/tuning", "{\"maxThreads\": 16}");

    Eventually.holds(
        () -> assertThat(chat.text("slack")).contains("TUNED pool billing", "do not help"));
    assertThat(chat.text("slack")).doesNotContain("CHANGED");
    Eventually.holds(
        () ->
            assertThat(chat.text("webhook"))
                .contains("core 2 to 4", "core 4 to 2")
                .doesNotContain("TUNED"));
  }

  @OnBuildJdk
  void aRefusalEvenWithStatus200IsCountedLoggedAndTriedAgain(Jvm jvm) throws IOException {
    chat.throttle(true);
    Host host = start(jvm, everyChannel(jvm, ""));
    host.create(Orders.class, "orders");
    host.patch("/pools/orders", "{\"max\": 3}");
    for (String type : TYPES) {
      String failed = "poolscope_alerts_failed_total\\{channel=\"" + type + "\"} [1-9]";
      Eventually.holds(() -> assertThat(host.text("/metrics")).containsPattern(failed));
    }
    String shown = host.text("/stats") + host.text("/metrics") + host.text("/report");
    assertThat(shown).contains("errcode 130101").doesNotContain(KEY, SECRET);

    chat.throttle(false);
    // DingTalk blocks for ten minutes, and so is left alone.
    jvm.expectDegraded("errcode 130101");
    TYPES.stream()
        .filter(type -> !type.equals("dingtalk"))
        .forEach(
            type ->
                Eventually.holds(
                    () -> assertThat(chat.text(type)).contains("CHANGED pool orders: max 2 to 3")));
    host.await(
        "/stats",
        stats ->
            assertThat(stats.texts("agent.degraded"))
                .singleElement()
                .asString()
                .contains("dingtalk"));
    assertThat(host.text("/metrics"))
        .contains("poolscope_alerts_failed_total{channel=\"dingtalk\"} 1\n");
    assertThat(host.exit().stderr())
        .contains("HTTP 429", "errcode 130101", "errcode 45009", "code 11232")
        .doesNotContain(KEY, SECRET);
  }

  @OnBuildJdk
  void aWrongCredentialIsNotTriedAgain(Jvm jvm) throws IOException {
    jvm.expectDegraded("An alert to");
    Host host =
        jvm.launch()
            .option("config", everyChannel(jvm, ""))
            .environment("POOLSCOPE_ALERT_KEY", "wr0ng")
            .environment("POOLSCOPE_ALERT_SECRET", "wr0ng")
            .start();
    host.create(Orders.class, "orders");
    host.patch("/pools/orders", "{\"max\": 3}");

    for (String type : TYPES) {
      String once = "_total{channel=\"" + type + "\"} 1\n";
      Eventually.holds(
          () -> assertThat(host.text("/metrics")).contains("dropped" + once, "failed" + once));
    }
  }

  @OnBuildJdk
  void anEndpointThatHangsHoldsUpNothingElse(Jvm jvm) throws IOException {
    try (ServerSocket dead = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      dead.setSoTimeout(60_000);
      String document =
          "alerts:\n  - {type: slack, url: 'http://127.0.0.1:%d/'}\n%s"
              .formatted(dead.getLocalPort(), chat.entry("webhook", ""));
      Host host = start(jvm, Files.writeString(jvm.folder().resolve("poolscope.yaml"), document));
      Case orders = host.create(Orders.class, "orders");
      host.patch("/pools/orders", "{\"max\": 3}");
      try (Socket unanswered = dead.accept()) {
        orders.call("run", 100);
        host.patch("/pools/orders", "{\"max\": 4}");
        Eventually.holds(() -> assertThat(chat.text("webhook")).contains("max 3 to 4"));
        host.awaitTicks("orders", 2);
        host.exit().succeeded();
        assertThat(unanswered.getInputStream().readAllBytes()).asString().startsWith("POST / ");
      }
    }
  }

  private Path everyChannel(Jvm jvm, String moreKeys) throws IOException {
    StringBuilder document = new StringBuilder("alerts:\n");
    TYPES.forEach(type -> document.append(chat.entry(type, moreKeys)));
    return Files.writeString(jvm.folder().resolve("poolscope.yaml"), document);
  }

  private void everyChannelShows(String... words) {
    TYPES.forEach(type -> Eventually.holds(() -> assertThat(chat.text(type)).contains(words)));
  }

  private static Host start(Jvm jvm, Path config) {
    return jvm.launch()
        .option("app", "shop")
        .option("config", config)
        .option("log", "debug")
        .environment("POOLSCOPE_ALERT_KEY", KEY)
        .environment("POOLSCOPE_ALERT_SECRET", SECRET)
        .start();
  }

  private static Exit testAlert(Jvm jvm, Path config, String key, String secret) {
    return jvm.spawn(
            Jvm.poolscopeCommand(jvm.jdk(), "test-alert", config),
            Map.of("POOLSCOPE_ALERT_KEY", key, "POOLSCOPE_ALERT_SECRET", secret))
        .awaitExit();
  }
}
