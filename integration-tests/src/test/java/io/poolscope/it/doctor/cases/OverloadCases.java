package io.poolscope.it.doctor.cases;

import static io.poolscope.it.harness.table.CaseRow.faulty;
import static io.poolscope.it.harness.table.CaseRow.healthy;
import static org.assertj.core.api.Assertions.assertThat;

import demo.doctor.Overload;
import io.poolscope.it.harness.Json;
import io.poolscope.it.harness.table.CaseRow;
import java.util.stream.Stream;

/** More work than a pool takes, and loads that only look so. */
final class OverloadCases {
  private OverloadCases() {}

  static Stream<CaseRow> rows() {
    return Stream.of(
        overload(faulty("flooded", "backlog"))
            .call("thirtyfold", "flooded")
            .noteInDumps()
            .cause("sleep")
            .atOnce()
            .summary("demo.doctor.Overload.submitOrders(")
            .finding(OverloadCases::arrivesTenTimesFaster),
        hiddenMax("core-two", 2),
        hiddenMax("core-zero", 0),
        overload(faulty("handoff", "rejecting"))
            .call("callerRuns", "handoff")
            .atOnce()
            .summary("event-loop-1"),
        overload(faulty("mixed", "mixed-workload"))
            .call("exportsAndPings", "mixed")
            .atOnce()
            .summary("behind Overload.export")
            .finding(found -> assertThat(found.text("summary")).startsWith("Overload.ping")),
        overload(healthy("burst")).attachHere().call("burst", "burst"),
        overload(healthy("eager")).call("growsFirst", "eager").alsoInDumps(),
        overload(healthy("timers")).call("scheduler", "timers"));
  }

  private static CaseRow overload(CaseRow row) {
    return row.inBothModes().program(Overload.class);
  }

  private static CaseRow hiddenMax(String pool, int core) {
    return overload(faulty(pool, "max-unreachable"))
        .call("hiddenMax", pool, core)
        .atOnce()
        .advice("Raise core, not max");
  }

  private static void arrivesTenTimesFaster(Json backlog) {
    assertThat(backlog.number("evidence.submittedPerSecond"))
        .isGreaterThan(10 * backlog.number("evidence.completedPerSecond"));
  }
}
