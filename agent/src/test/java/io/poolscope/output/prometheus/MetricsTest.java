package io.poolscope.output.prometheus;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.poolscope.model.Deliveries;
import io.poolscope.model.PoolSnapshot;
import io.poolscope.model.Samples;
import io.poolscope.model.SmallShop;
import io.poolscope.model.TaskCounts;
import io.poolscope.model.TaskTypeSnapshot;
import io.poolscope.model.Timing;
import io.poolscope.model.TimingTotals;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class MetricsTest {
  private final PreviousScrape previous = new PreviousScrape();

  @Test
  void showsPoolsFindingsAndDeliveries() throws IOException {
    assertThat(shop())
        .contains(
            "poolscope_findings{pool=\"collect-worker\",rule=\"backlog\",severity=\"warning\"} 1",
            "poolscope_queued_tasks{pool=\"订单\"} 3",
            "poolscope_tasks_failed_total{pool=\"collect-worker\",task=\"SmsSender\"} 3",
            "poolscope_alerts_failed_total{channel=\"slack\"} 2",
            "poolscope_degraded 0")
        .noneMatch(line -> line.contains(SmallShop.SECRET) || line.contains("rejecting"));
  }

  @Test
  void theManualListsEveryMetricWithItsType() throws IOException {
    assertThat(
            Files.readAllLines(Path.of("../docs/metrics.md")).stream()
                .filter(line -> line.startsWith("| `poolscope_"))
                .map(line -> line.replaceFirst("\\| `(\\w+)` \\| (\\w+) .*", "# TYPE $1 $2")))
        .containsExactlyElementsOf(shop().stream().filter(s -> s.startsWith("# TYPE")).toList());
  }

  @Test
  void bucketsAreCumulativeAndEndInTheCount() throws IOException {
    String labels = "{pool=\"mail\",task=\"Send\"";
    assertThat(scrape(pool("mail", List.of(type("Send", 1_000_000_007L)))))
        .containsSubsequence(
            "poolscope_run_time_seconds_bucket" + labels + ",le=\"0.0001\"} 0",
            "poolscope_run_time_seconds_bucket" + labels + ",le=\"0.001\"} 1000000007",
            "poolscope_run_time_seconds_bucket" + labels + ",le=\"300.0\"} 1000000007",
            "poolscope_run_time_seconds_bucket" + labels + ",le=\"+Inf\"} 1000000008",
            "poolscope_run_time_seconds_sum" + labels + "} 400.5",
            "poolscope_run_time_seconds_count" + labels + "} 1000000008");
  }

  @Test
  void aTasksNameStaysInsideItsLabel() throws IOException {
    assertThat(scrape(pool("mail", List.of(type("a\"} 1\nup\\", 1)))))
        .contains("poolscope_tasks_failed_total{pool=\"mail\",task=\"a\\\"} 1\ufffdup\\\\\"} 0");
  }

  @Test
  void aSeriesThatLosesTasksToAnotherNameGoesOnFromWhereItWas() throws IOException {
    String series = "poolscope_tasks_completed_total{pool=\"mail\",task=\"send\"} ";
    assertThat(scrape(pool("mail", List.of(type("send", 100))))).contains(series + 100);
    assertThat(scrape(pool("mail", List.of(type("send", 30))))).contains(series + 100);
    assertThat(scrape(pool("mail", List.of(type("send", 35))))).contains(series + 105);
  }

  @Test
  void aNewNameChangesNoCount() throws IOException {
    List<TaskTypeSnapshot> apart = List.of(type("Send", 10), type("Render", 95));
    List<TaskTypeSnapshot> together =
        List.of(sum("Send", type("Send", 10), type("Send", "Render", 95)));
    for (List<TaskTypeSnapshot> types : List.of(apart, together, apart, together)) {
      assertThat(completed(types)).containsExactlyInAnyOrder("Send 10", "Render 95");
    }
    assertThat(completed(List.of(sum("Send", type("Send", 11), type("Send", "Render", 97)))))
        .containsExactlyInAnyOrder("Send 13", "Render 95");
  }

  @Test
  void aSeriesThatIsOnlyRenamedTakesItsCountAlong() throws IOException {
    assertThat(completed(List.of(type("Send", 10)))).containsExactly("Send 10");
    assertThat(completed(List.of(type("mail", "Send", 12)))).containsExactly("mail 12");
    assertThat(completed(List.of(type("Send", 13)))).containsExactly("Send 13");
  }

  private List<String> completed(List<TaskTypeSnapshot> types) throws IOException {
    return scrape(pool("mail", types)).stream()
        .filter(line -> line.startsWith("poolscope_tasks_completed_total"))
        .map(line -> line.replaceAll(".*task=\"|\"}", ""))
        .toList();
  }

  @Test
  void pastTheLimitNewTypesAreSummedAndOldOnesKeepTheirSeries() {
    List<PoolSnapshot> pools = new ArrayList<>();
    List<TaskTypeSnapshot> hundred =
        IntStream.range(0, 100).mapToObj(i -> type("T" + i, 1)).toList();
    for (int i = 0; i < PreviousScrape.MAX_TASK_TYPES / 100; i++) {
      pools.add(pool("old-" + i, hundred));
    }
    assertThat(previous.advance(pools)).hasSize(PreviousScrape.MAX_TASK_TYPES);

    pools.add(0, pool("new", hundred));
    List<TaskSeries> series = previous.advance(pools);
    assertThat(series).hasSize(PreviousScrape.MAX_TASK_TYPES + 1);
    assertThat(new String(series.get(0).labels, UTF_8)).isEqualTo("pool=\"new\",task=\"~other\"");
    assertThat(series.get(0).shown[TaskSeries.COMPLETED]).isEqualTo(100);
  }

  private static List<String> shop() throws IOException {
    return lines(
        new Metrics(new SmallShop(), () -> List.of(new Deliveries("slack", 1, 2, 3))).scrape());
  }

  private List<String> scrape(PoolSnapshot pool) throws IOException {
    List<PoolSnapshot> pools = List.of(pool);
    return lines(
        new Scrape(
            new SmallShop().agent(),
            pools,
            Samples.NONE,
            previous.advance(pools),
            List.of(),
            List.of()));
  }

  private static List<String> lines(Scrape scrape) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    scrape.writeTo(bytes);
    return bytes.toString(UTF_8).lines().toList();
  }

  private static TaskTypeSnapshot sum(String name, TaskTypeSnapshot... parts) {
    TaskTypeSnapshot like = parts[0];
    return new TaskTypeSnapshot(
        name,
        name,
        List.of(parts),
        null,
        like.tasks,
        null,
        Timing.EMPTY,
        Timing.EMPTY,
        like.queueWaitTotals,
        like.runTimeTotals,
        null,
        null);
  }

  private static TaskTypeSnapshot type(String name, long quick) {
    return type(name, name, quick);
  }

  private static TaskTypeSnapshot type(String name, String key, long quick) {
    long[] counts = new long[TaskSeries.BUCKETS];
    counts[1] = quick;
    counts[counts.length - 1] = 1;
    TimingTotals totals = new TimingTotals(counts, 400.5);
    TaskCounts tasks = new TaskCounts(quick, quick, 0, 0, 0, null);
    return new TaskTypeSnapshot(
        name,
        key,
        List.of(),
        null,
        tasks,
        null,
        Timing.EMPTY,
        Timing.EMPTY,
        totals,
        totals,
        null,
        null);
  }

  private static PoolSnapshot pool(String name, List<TaskTypeSnapshot> types) {
    PoolSnapshot like = SmallShop.pool(name, 0);
    return new PoolSnapshot(
        name,
        true,
        like.kind,
        like.state,
        null,
        like.instances,
        like.settings,
        like.threads,
        like.queue,
        like.tasks,
        null,
        null,
        like.queueWait,
        like.runTime,
        types,
        like.workers,
        like.history,
        null,
        false);
  }
}
