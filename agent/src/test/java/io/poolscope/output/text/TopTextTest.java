package io.poolscope.output.text;

import static org.assertj.core.api.Assertions.assertThat;

import io.poolscope.model.Samples;
import io.poolscope.model.SmallShop;
import io.poolscope.output.json.FindingJson;
import io.poolscope.output.json.PoolJson;
import io.poolscope.output.json.RawJson;
import io.poolscope.output.json.TopJson;
import java.util.List;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class TopTextTest {
  private static final String LONG_NAME = "订单处理".repeat(12);

  private static FindingJson finding(String severity, String pool) {
    FindingJson finding = new RawJson().as(FindingJson.class);
    finding.severity = severity;
    finding.rule = "backlog";
    finding.pool = pool;
    finding.summary = "Workers wait in com.acme.OrderDao.save(OrderDao.java:24).";
    finding.advice = "More threads will not help. ".repeat(5).trim();
    return finding;
  }

  private static TopJson document(List<FindingJson> findings) {
    TopJson document = new TopJson();
    document.findings = findings;
    document.pools =
        IntStream.range(0, 40)
            .mapToObj(i -> SmallShop.pool(i == 0 ? LONG_NAME : "pool" + i, i))
            .map(pool -> new PoolJson(pool, Samples.NONE))
            .toList();
    // As the agent ranks them.
    List<String> alarmed =
        findings.stream()
            .filter(finding -> !FindingsText.isNote(finding))
            .map(finding -> finding.pool)
            .toList();
    document.pools.forEach(
        pool ->
            pool.rank =
                alarmed.contains(pool.name)
                    ? alarmed.indexOf(pool.name)
                    : pool.name.equals(LONG_NAME) ? 99 : 50);
    return document;
  }

  private static List<String> draw(TopJson document, int columns, int rows) {
    Screen screen = new Screen(columns, rows, false);
    TopText.draw(document, screen);
    return screen.lines();
  }

  @Test
  void findingsComeFirstAndTheirPoolsLeadTheTable() {
    List<String> lines =
        draw(
            document(
                List.of(
                    finding("critical", "pool9"),
                    finding("warning", "pool3"),
                    finding("info", "pool5"))),
            79,
            24);

    assertThat(lines.subList(1, 4))
        .containsExactly(
            "2 pools need attention.",
            "CRITICAL backlog in pool9",
            "  Workers wait in OrderDao.save:24.");
    assertThat(lines)
        .filteredOn(line -> line.contains("8/16"))
        .map(line -> line.substring(0, 8))
        .startsWith("!! pool9", "!  pool3", "   pool1");
    assertThat(lines).hasSize(24).last().asString().matches(" +and \\d+ more pools");
  }

  @Test
  void givesNoAllClearWhileARuleIsUndecided() {
    TopJson document = document(List.of());
    document.tooEarly = List.of("A queue is growing.");

    assertThat(draw(document, 79, 24).get(1)).isEqualTo("Too early to tell. A queue is growing.");
  }

  @Property(tries = 300, seed = "7")
  void fitsAnyTerminal(
      @ForAll @IntRange(max = 200) int columns,
      @ForAll @IntRange(min = 1, max = 60) int rows,
      @ForAll @IntRange(max = 30) int alarms) {
    List<FindingJson> findings =
        IntStream.range(0, alarms)
            .mapToObj(i -> finding("warning", i == 0 ? LONG_NAME : "pool" + i))
            .toList();

    List<String> lines = draw(document(findings), columns, rows);

    assertThat(lines).hasSizeBetween(1, rows).allMatch(line -> Table.width(line) <= columns);
    if (columns >= 79 && rows >= 24) {
      assertThat(lines).filteredOn(line -> line.contains("8/16")).hasSizeGreaterThanOrEqualTo(8);
    }
  }
}
