package io.poolscope.output.alert;

import static io.poolscope.model.Severity.CRITICAL;
import static io.poolscope.model.Severity.INFO;
import static io.poolscope.model.Severity.WARNING;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.poolscope.config.BadConfiguration;
import io.poolscope.config.Channel;
import io.poolscope.config.Configuration;
import io.poolscope.model.Finding;
import io.poolscope.model.Severity;
import io.poolscope.output.json.Json;
import io.poolscope.output.json.RawJson;
import java.io.ByteArrayInputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AlertsTest {
  private static final SendingJvm SENDER = new SendingJvm("shop.jar", "web-7", 42);
  private static final DeliveryOutcome FAILED = new DeliveryOutcome(1, "HTTP 500", false, 0);

  private final AlertDeduplicator deduplicator = new AlertDeduplicator();
  private final DeliveryCounters counters = new DeliveryCounters();
  private final ChannelQueue queue =
      new ChannelQueue(Channel.Type.DINGTALK, counters, new Random(1));

  @Test
  void aFindingIsToldWhenItOpensWorsensAndResolves() throws Exception {
    assertThat(told(0, INFO)).isEmpty();
    assertThat(told(1, WARNING)).containsExactly("WARNING backlog in pool mail");
    assertThat(told(2, CRITICAL)).containsExactly("CRITICAL backlog in pool mail");
    assertThat(told(3, WARNING)).isEmpty();
    assertThat(told(999, CRITICAL)).isEmpty();
    assertThat(told(1000)).singleElement().asString().startsWith("RESOLVED backlog in pool mail");
  }

  @Test
  void aFindingThatFlapsIsSilencedAndToldIfItStays() throws Exception {
    assertThat(told(0, WARNING)).hasSize(1);
    assertThat(told(10)).hasSize(1);
    assertThat(told(20, WARNING)).isEmpty();
    assertThat(told(30)).isEmpty();
    assertThat(told(119, WARNING)).isEmpty();
    assertThat(told(120, WARNING)).containsExactly("WARNING backlog in pool mail");
  }

  @Test
  void aSteadyStreamIsMergedToStayWithinTheRate() {
    int sent = 0;
    for (long now = 0; now <= 60_000; now += 100) {
      queue.add(AlertEvent.test(now), now);
      List<AlertEvent> due = queue.due(now);
      if (!due.isEmpty()) {
        queue.settle(new DeliveryOutcome(due.size(), null, false, 0), now);
        sent += due.size();
      }
    }
    assertThat(counters.delivered.get()).isBetween(10L, 20L);
    assertThat(sent).isEqualTo(601);
  }

  @Test
  void retriesSpreadOutAndEndInACountedLoss() {
    queue.add(AlertEvent.test(0), 0);
    List<Long> waits = new ArrayList<>();
    for (long now = 0; !queue.due(now).isEmpty(); now += queue.millisToWait(now)) {
      queue.settle(FAILED, now);
      waits.add(queue.millisToWait(now));
    }
    assertThat(waits.subList(1, 6)).isSorted();
    assertThat(waits.subList(5, waits.size())).allMatch(wait -> wait >= 60_000 && wait < 75_000);
    assertThat(counters.failed.get()).isEqualTo(waits.size());
    assertThat(counters.dropped.get()).isEqualTo(1);
  }

  @Test
  void retryAfterIsKeptEvenAtExitAndOverflowIsCounted() {
    for (int i = 0; i < ChannelQueue.MAX_WAITING + 7; i++) {
      queue.add(AlertEvent.test(0), 0);
    }
    assertThat(counters.dropped.get()).isEqualTo(7);
    queue.settle(new DeliveryOutcome(1, "HTTP 429", false, 90_000), 0);
    queue.skipPause();
    assertThat(queue.due(89_999)).isEmpty();
    assertThat(queue.due(120_000)).hasSize(ChannelQueue.MAX_WAITING);
  }

  @ParameterizedTest
  @CsvSource({"slack, 4000", "dingtalk, 20000", "wecom, 2048", "feishu, 20000"})
  void aStormOfHostileTextFitsAndLeadsWithTheWorst(String type, int limit) throws Exception {
    String hostile = "<at user_id=\"all\"></at><!channel>&订单🧵\n".repeat(500);
    List<AlertEvent> storm = new ArrayList<>();
    for (int i = 0; i < 500; i++) {
      storm.add(AlertEvent.opened(finding("pool-" + i, i == 400 ? CRITICAL : WARNING, hostile), 0));
    }
    ChannelRequest request = ChannelRequest.of(channel(type), SENDER, storm, 0);
    RawJson body = Json.read(new ByteArrayInputStream(request.body));
    String text =
        switch (type) {
          case "slack" -> (String) body.get("text");
          case "feishu" -> (String) RawJson.of(body.get("content")).get("text");
          default -> (String) RawJson.of(body.get("text")).get("content");
        };
    assertThat(request.events).isEqualTo(500);
    assertThat(request.body.length).isLessThan(20_000);
    assertThat(text.getBytes(UTF_8).length).isLessThanOrEqualTo(limit);
    assertThat(text)
        .startsWith(
            "[Poolscope] shop.jar on web-7, pid 42: 500 events\n\nCRITICAL backlog in pool pool-400\n")
        .contains("\nAdvice: Add threads.\n")
        .containsPattern("\n... and 4\\d\\d more")
        .doesNotContain("<", ">", "?");
  }

  @Test
  void aWebhookGetsAStormInParts() throws Exception {
    List<AlertEvent> storm = new ArrayList<>();
    for (int i = 0; i < 500; i++) {
      storm.add(AlertEvent.opened(finding("pool-" + i, WARNING, "Tasks wait."), 0));
    }
    ChannelRequest request = ChannelRequest.of(channel("webhook"), SENDER, storm, 0);
    assertThat(request.events).isBetween(10, 499);
    assertThat(Json.read(new ByteArrayInputStream(request.body)).objects("events"))
        .hasSize(request.events);
  }

  private List<String> told(int second, Severity... holding) throws BadConfiguration {
    List<Finding> findings =
        holding.length == 0 ? List.of() : List.of(finding("mail", holding[0], "Tasks wait."));
    return deduplicator.findings(channel("slack"), findings, second * 1000L, 0).stream()
        .map(event -> event.headline)
        .toList();
  }

  private static Channel channel(String type) throws BadConfiguration {
    String document = "alerts: [{type: " + type + ", url: 'http://chat.example'}]";
    return Configuration.parse(document.getBytes(UTF_8), Map.of()).channels.get(0);
  }

  @ParameterizedTest
  @CsvSource({"listener,in thread group listener", "~jvm,in the JVM"})
  void aGroupOrTheJvmIsNotCalledAPool(String row, String place) {
    Finding finding =
        new Finding(
            "id",
            "rule",
            Severity.WARNING,
            row,
            false,
            List.of(),
            null,
            "",
            "",
            Map.of(),
            List.of(),
            List.of(),
            List.of(),
            0,
            null,
            null,
            null);

    assertThat(AlertEvent.opened(finding, 0).headline).isEqualTo("WARNING rule " + place);
  }

  private static Finding finding(String pool, Severity severity, String summary) {
    return new Finding(
        "backlog/" + pool,
        "backlog",
        severity,
        pool,
        true,
        List.of(),
        null,
        summary,
        "Add threads.",
        Map.of(),
        List.of(),
        List.of(),
        List.of(),
        0,
        null,
        null,
        null);
  }
}
