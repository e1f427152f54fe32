package io.poolscope.it.released;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import demo.control.Line;
import demo.control.Tunable;
import demo.doctor.Starvation;
import demo.fleet.Orders;
import demo.leaks.ForgottenUser;
import io.poolscope.it.harness.Case;
import io.poolscope.it.harness.Eventually;
import io.poolscope.it.harness.Host;
import io.poolscope.it.harness.Json;
import io.poolscope.it.harness.Jvm;
import io.poolscope.it.harness.OnBuildJdk;
import java.io.IOException;
import java.security.GeneralSecurityException;
import java.util.HexFormat;
import java.util.List;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

class ReleasedConfigurationIT {
  private static final String SECRET = "s1gn1ngK3y";

  @OnBuildJdk
  void everyKeyTakesEffect(Jvm jvm) throws IOException, GeneralSecurityException {
    try (AlertReceiver receiver = new AlertReceiver()) {
      Host host =
          jvm.launch()
              .option("config", Released.CONFIGURATION)
              .environment("POOLSCOPE_ALERT_URL", receiver.url())
              .environment("POOLSCOPE_ALERT_SECRET", SECRET)
              .start();
      assertSettings(host);
      host.create(Orders.class, "orders").call("overload");
      assertIgnore(host);
      assertSilence(host, receiver);
      assertNamesAndThresholds(host);
      assertSeveritiesAndEvents(host, receiver);
      assertTypesAndSecrets(receiver);
      host.exit();
    }
  }

  /** The capacity of an array needs force. */
  private static void assertSettings(Host host) {
    Case mail = host.create(Tunable.class, "mail", 2, Line.ARRAY);
    Eventually.holds(
        () -> {
          assertThat(mail.call("sizes")).isEqualTo("3/8");
          assertThat(mail.count("room")).isEqualTo(150);
          assertThat(mail.call("rest")).isEqualTo("45000 true CallerRunsPolicy");
        });
  }

  private static void assertIgnore(Host host) {
    host.create(ForgottenUser.class, "guests").call("leak");
    host.await("/leaks", leaks -> assertThat(leaks.where("leaks", "pool", "guests")).isNotEmpty());
    host.create(ForgottenUser.class, "members").call("leak");
    host.awaitAlarm("threadlocal-leak", "members");
    assertThat(host.get("/findings?all=true").where("findings", "pool", "guests")).isEmpty();
  }

  /** The default would hold back the second of the application's changes for two minutes. */
  private static void assertSilence(Host host, AlertReceiver receiver) {
    Case tuned = host.create(Tunable.class, "tuned", 2, Line.LINKED);
    for (int size : List.of(3, 4)) {
      host.awaitTicks("tuned", 2);
      tuned.call("setSizes", size);
      Eventually.holds(
          () ->
              assertThat(named("settings-changed", receiver.events("/everything")))
                  .filteredOn(event -> event.text("pool").equals("tuned"))
                  .anyMatch(event -> event.count("change.after.core") == size));
    }
  }

  private static void assertNamesAndThresholds(Host host) {
    assertThat(host.pool("checkout").where("taskTypes", "name", "look-up")).hasSize(1);
    host.awaitAlarm(
        "saturated",
        "checkout",
        found -> assertThat(found.number("evidence.threshold")).isEqualTo(0.6));
    host.awaitAlarm(
        "backlog",
        "checkout",
        found -> assertThat(found.count("evidence.threshold")).isEqualTo(20));
    host.awaitAlarm(
        "slow-tasks",
        "checkout",
        found ->
            assertThat(found.text("summary"))
                .containsPattern("run time is [^,]+, over its threshold of 50 ?ms")
                .containsPattern("queue wait is [^,]+, over its threshold of 70 ?ms"));
  }

  private static void assertSeveritiesAndEvents(Host host, AlertReceiver receiver) {
    host.create(Starvation.class).call("latch", "starving");
    Eventually.holds(
        () -> {
          List<Json> everything = receiver.events("/everything");
          assertThat(named("pool-created", everything)).isNotEmpty();
          assertThat(named("finding-opened", everything))
              .anyMatch(event -> event.text("finding.severity").equals("warning"));
          assertThat(receiver.events("/critical"))
              .anyMatch(event -> event.text("pool").equals("starving"));
        });
    List<Json> critical = receiver.events("/critical");
    assertThat(critical).allMatch(event -> event.text("event").startsWith("finding-"));
    assertThat(named("finding-opened", critical))
        .allMatch(event -> event.text("finding.severity").equals("critical"));
  }

  private static void assertTypesAndSecrets(AlertReceiver receiver)
      throws GeneralSecurityException {
    assertThat(first(receiver, "/slack").json().flag("mrkdwn")).isFalse();
    assertThat(first(receiver, "/wecom").json().text("text.content")).contains("Poolscope");
    assertThat(first(receiver, "/feishu").json().text("content.text")).contains("Poolscope");
    assertThat(first(receiver, "/dingtalk").url()).hasParameter("sign");

    AlertReceiver.Request signed = first(receiver, "/everything");
    Mac mac = Mac.getInstance("HmacSHA256");
    mac.init(new SecretKeySpec(SECRET.getBytes(UTF_8), "HmacSHA256"));
    assertThat(signed.signature())
        .isEqualTo(
            "sha256=" + HexFormat.of().formatHex(mac.doFinal(signed.body().getBytes(UTF_8))));
  }

  private static AlertReceiver.Request first(AlertReceiver receiver, String path) {
    Eventually.holds(() -> assertThat(receiver.requests(path)).as(path).isNotEmpty());
    return receiver.requests(path).get(0);
  }

  private static List<Json> named(String name, List<Json> events) {
    return events.stream().filter(event -> event.text("event").equals(name)).toList();
  }
}
