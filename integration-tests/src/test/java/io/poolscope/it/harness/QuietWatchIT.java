package io.poolscope.it.harness;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import demo.doctor.LongTasks;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** A check for quiet must not pass before a rule could fire, or for a pool that is not there. */
class QuietWatchIT {
  private static final Findings NONE = findings("", "");

  @OnBuildJdk
  @Tag("soak")
  void failsForAMissingRowAndForAFaultWhoseRuleFiresLate(Jvm jvm) {
    Host host = jvm.launch().start();
    host.create(LongTasks.class).call("readWithoutTimeout", "quotes");

    assertThatThrownBy(() -> host.assertQuiet("misspelt"))
        .hasMessageContaining("the rows, where misspelt should be quiet");
    assertThatThrownBy(() -> host.assertQuiet("quotes"))
        .hasMessageContainingAll("alarms of quotes", "stuck-task");
  }

  @Test
  void countsTheTicksSinceTheLoadBegan() {
    String load = "0000" + "1".repeat(60);

    assertThat(endOf(QuietWatch.untilRest("orders"), load, 4)).isEqualTo(4 + 22);
    assertThat(endOf(QuietWatch.untilRest("orders"), load, 20)).isEqualTo(4 + 22);
    assertThat(endOf(QuietWatch.untilRest("orders"), load, 40)).isEqualTo(40 + 3);
  }

  @Test
  void startsAgainAfterARestButNotAfterAPause() {
    String afterRest = "11" + "0".repeat(28) + "1".repeat(40);

    assertThat(endOf(QuietWatch.untilRest("orders"), afterRest, 30)).isEqualTo(30 + 22);
    assertThat(endOf(QuietWatch.untilRest("orders"), "100".repeat(20), 10)).isEqualTo(22);
  }

  @Test
  void endsAtRestOnlyWhereThatIsAllowed() {
    String burst = "11" + "0".repeat(40);

    assertThat(endOf(QuietWatch.untilRest("orders"), burst, 2)).isEqualTo(2 + 5);
    assertThat(endOf(QuietWatch.inFull("orders"), burst, 2)).isEqualTo(22);
  }

  @Test
  void goesOnWhileAVerdictOnThePoolIsOutstanding() {
    QuietWatch watch = QuietWatch.inFull("orders");
    Json later = stats("1".repeat(40));
    String unread =
        """
        {"rule": "swallowed-exception", "pool": "orders", "severity": "info", "summary": "unread",
         "resolved": null}
        """;

    assertThat(watch.isOver(stats("1"), NONE)).isFalse();
    assertThat(watch.isOver(later, findings("", "\"stuck-task/orders/Job: long\""))).isFalse();
    assertThat(watch.isOver(later, findings(unread, ""))).isFalse();
    assertThat(watch.isOver(later, findings("", "\"backlog/orders-2: a burst?\""))).isTrue();
  }

  /** The tick at which a watch ends, if it starts at {@code from}. A 1 is a busy tick. */
  private static int endOf(QuietWatch watch, String ticks, int from) {
    return IntStream.rangeClosed(from, ticks.length())
        .filter(tick -> watch.isOver(stats(ticks.substring(0, tick)), NONE))
        .findFirst()
        .orElseThrow();
  }

  private static Json stats(String ticks) {
    return Json.parse(
        """
        {"agent": {"observedMillis": %1$d},
         "threadGroups": [], "pools": [{"name": "orders", "queue": {"size": 0}, "threads": {"active": 0}, "history":
           {"submitted": [%2$s], "completed": [%2$s], "queued": [%2$s], "active": [%2$s]}}]}
        """
            .formatted(1000 * ticks.length(), String.join(",", ticks.split(""))));
  }

  private static Findings findings(String findings, String tooEarly) {
    return new Findings(
        Json.parse("{\"findings\": [%s], \"tooEarly\": [%s]}".formatted(findings, tooEarly)));
  }
}
