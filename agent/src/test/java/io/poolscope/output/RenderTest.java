package io.poolscope.output;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.poolscope.model.Figures;
import io.poolscope.model.RuleName;
import io.poolscope.model.Samples;
import io.poolscope.model.SmallShop;
import io.poolscope.output.json.DoctorJson;
import io.poolscope.output.json.FailuresJson;
import io.poolscope.output.json.Json;
import io.poolscope.output.json.LeaksJson;
import io.poolscope.output.json.PoolDetailJson;
import io.poolscope.output.json.PoolJson;
import io.poolscope.output.json.RawJson;
import io.poolscope.output.json.ReportJson;
import io.poolscope.output.json.StatsJson;
import io.poolscope.output.text.DoctorText;
import io.poolscope.output.text.FindingsText;
import io.poolscope.output.text.PoolText;
import io.poolscope.output.text.StatsText;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RenderTest {
  private final SmallShop seen = new SmallShop();
  private final PoolDetailJson detail =
      new PoolDetailJson(SmallShop.pool("collect-worker", 92), new SmallShop().snapshot());

  private static String json(Object document) throws IOException {
    return new String(Json.bytes(document), UTF_8);
  }

  private static RawJson parse(String json) throws IOException {
    return Json.read(new ByteArrayInputStream(json.getBytes(UTF_8)));
  }

  @Test
  void aPoolHasItsPublicNames() throws IOException {
    assertThat(json(new PoolJson(SmallShop.pool("collect-worker", 92), Samples.NONE)))
        .isEqualToIgnoringWhitespace(
            """
            {"name": "collect-worker", "nameStable": true, "kind": "thread-pool", "state": "RUNNING",
             "createdBy": "demo.Collector.<init>(Collector.java:21)", "instances": 1, "rank": null, "quiet": false,
             "settings": {"core": 8, "max": 16, "queueCapacity": 500, "keepAliveMillis": 60000,
                          "allowCoreTimeout": false, "rejection": "caller-runs"},
             "threads": {"size": 8, "active": 8, "awaitingWork": 0, "working": 8, "blocked": null, "largest": 8, "ceiling": 16, "activity": 0.5,
                         "started": 9, "ended": 1},
             "queue": {"type": "ArrayBlockingQueue", "size": 92, "due": 92, "cancelled": null,
                       "largest": 120, "requestedCapacity": null, "oldestWaitMillis": 1000},
             "tasks": {"submitted": 700, "completed": 600, "failed": 3, "rejected": 0, "removed": 0,
                       "unaccounted": 0},
             "admissions": {"coreWorker": 8, "queue": 692, "extraWorker": 0},
             "perSecond": {"submitted": 61.0, "completed": 53.2, "rejected": 0.0},
             "queueWait": {"samples": 608, "meanMillis": 810.2, "p50Millis": 790.0, "p95Millis": 1580.0,
                           "p99Millis": 1690.0, "maxMillis": 1712.4},
             "runTime": {"samples": 0, "meanMillis": null, "p50Millis": null, "p95Millis": null,
                         "p99Millis": null, "maxMillis": null}}
            """);
  }

  @Test
  void theAgentRanksThePoolWithAnAlarmFirstAndNamesItsRule() {
    assertThat(new StatsJson(seen, null).pools)
        .map(pool -> pool.rank + " " + pool.name)
        .containsExactly("2 订单", "1 collect-worker");
    assertThat(List.of("gc-pressure", "threadlocal-leak", "stuck-task"))
        .map(RuleName::title)
        .containsExactly("GC pressure", "ThreadLocal leak", "Stuck task");
  }

  @Test
  void historyIsColumnsWithTheUnknownAsNull() throws IOException {
    assertThat(json(detail.history))
        .isEqualToIgnoringWhitespace(
            """
            {"until": "2026-01-05T12:00:00Z", "submitted": [61, 60.5], "completed": [53, 52],
             "rejected": [0, 0], "queued": [84, null], "threads": [8, 8], "active": [8, 8],
             "meanWaitMillis": [0.1, 812.25], "meanRunMillis": [null, null]}
            """);
  }

  @Test
  void aReportListsResolvedFindingsAndCachesApart() throws IOException {
    RawJson report = parse(json(new ReportJson(seen, seen.snapshot(), true)));
    assertThat(report.objects("findings"))
        .extracting(each -> each.get("rule"))
        .containsExactly("backlog");
    assertThat(report.objects("resolvedFindings"))
        .extracting(each -> each.get("rule"))
        .containsExactly("rejecting");
    assertThat(report.objects("leaks"))
        .extracting(each -> each.get("kind"))
        .containsExactly("left");
    assertThat(report.objects("caches"))
        .extracting(each -> each.get("kind"))
        .containsExactly("cache");
    assertThat(report.objects("pools").get(0).objects("workers")).hasSize(1);
  }

  @Test
  void theTableLinesUpChineseNamesAndPutsTheBacklogFirst() throws IOException {
    StatsJson stats = new StatsJson(seen, null);
    assertThat(StatsText.of(stats))
        .isEqualTo(StatsText.of(parse(json(stats)).as(StatsJson.class)))
        .isEqualTo(
            """
            shop.jar, pid 4242, Java 17.0.1, observed for 90 s

            POOL            BUSY   QUEUE  IN/S  OUT/S  WAIT P95  RUN P95  COMPLETED  FAILED  REJECTED
            collect-worker  8/16  92/500    61   53.2    1.58 s        -        600       3         0
            订单            8/16   3/500    61   53.2    1.58 s        -        600       3         0
            """);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "\"completed\": null,",
        "\"completed\": \"many\",",
        "\"completed\": {\"a\": [1]},",
        "\"completed\": 1e30,",
        "\"finished\": [{}],"
      })
  void aCountThatIsMissingOrOfAnotherTypeIsUnknown(String field) throws IOException {
    PoolDetailJson pool =
        parse("{\"tasks\": {" + field + " \"failed\": 3}}").as(PoolDetailJson.class);

    assertThat(pool.tasks.completed).isNull();
    assertThat(PoolText.of(pool))
        .containsPattern("(?m)^Tasks +failed 3$")
        .doesNotContainPattern("\\b0|null");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"{}", "null", "7", "[[]]", "{\"tasks\": null, \"threads\": \"x\", \"queue\": []}"})
  void aPoolOfWhichNothingIsKnownIsARowOfDashes(String pool) throws IOException {
    StatsJson stats = parse("{\"agent\": null, \"pools\": [" + pool + "]}").as(StatsJson.class);

    assertThat(StatsText.of(stats)).containsPattern("(?m)^- +-/- +-/-( +-){8}$");
  }

  @Test
  void anOldLookAtTheThreadsIsNotShownAsCurrent() {
    StatsJson stats = new StatsJson(seen, null);
    stats.jvm.threadsAgeMillis = 4000L;
    assertThat(StatsText.of(stats)).doesNotContain("ago");

    stats.jvm.threadsAgeMillis = 14_000L;
    assertThat(StatsText.of(stats)).contains("as they were 14 s ago");
  }

  @Test
  void aPoolReadsBackAsItWasWritten() throws IOException {
    PoolDetailJson read = parse(json(detail)).as(PoolDetailJson.class);

    assertThat(PoolText.of(read)).isEqualTo(PoolText.of(detail));
    assertThat(json(read.history)).isEqualTo(json(detail.history));
  }

  @Test
  void anOlderAgentGetsNoAllClear() throws IOException {
    DoctorJson older = parse("{\"findings\": [], \"tooEarly\": []}").as(DoctorJson.class);

    assertThat(DoctorText.verdict(older, new StatsJson(seen, null), 10_000))
        .startsWith("Unclear: no finding, but only pools were looked at; 2 pools of shop.jar");
  }

  @Test
  void aThreadsNameStaysText() {
    assertThat(PoolText.of(detail))
        .contains("worker\\u001b[2J\\n1  WAITING  SmsSender  >=2.5 s")
        .doesNotContain("\033");
  }

  @Test
  void troubleIsToldWithItsPlace() {
    assertThat(FindingsText.failures(new FailuresJson(seen.snapshot(), true)))
        .contains(
            "SmsSender in collect-worker: 3 failures, 2 swallowed, 1 not read yet",
            "Submitted at shop.Cart.pay(Cart.java:30)",
            "\tat shop.Sms.send(Sms.java:12)",
            "Export in 订单: 1 future dropped by discard");
    assertThat(FindingsText.leaks(new LeaksJson(seen.snapshot())))
        .containsSubsequence(
            "shop.User.CURRENT",
            "Set at shop.Login.run(Login.java:9)",
            "no leaks",
            "shop.Io.BUFFER");
    assertThat(FindingsText.findings(List.of())).isEqualTo("No findings.\n");
  }

  @ParameterizedTest
  @CsvSource({
    "0,0 ms",
    "0.00042,0.42 us",
    "0.9999,1 ms",
    "150.34,150 ms",
    "999.6,1 s",
    "180000,3 min",
    "9000000,2.5 h"
  })
  void durationsHaveThreeDigits(double millis, String text) {
    assertThat(Figures.duration(millis)).isEqualTo(text);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {"0|0", "7.04|7", "53.24|53.2", "99.96|100", "1234567.4|1,234,567"})
  void numbersAreWholeFromAHundred(double value, String text) {
    assertThat(Figures.number(value)).isEqualTo(text);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "null", "[1]", "{", "{} {}", "{\"a\":1,\"a\":2}", "{a:1}"})
  void onlyOneObjectIsRead(String bad) {
    assertThatIllegalArgumentException().isThrownBy(() -> parse(bad));
  }

  @Test
  void halfASurrogatePairIsStillJson() throws IOException {
    assertThat(parse(json(new RawJson().with("a", "x\ud83d"))).get("a")).isEqualTo("x\ud83d");
  }
}
