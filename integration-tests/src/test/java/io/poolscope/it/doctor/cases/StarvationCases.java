package io.poolscope.it.doctor.cases;

import static io.poolscope.it.harness.table.CaseRow.faulty;
import static io.poolscope.it.harness.table.CaseRow.healthy;
import static org.assertj.core.api.Assertions.assertThat;

import demo.control.Line;
import demo.doctor.LockedQueue;
import demo.doctor.Starvation;
import io.poolscope.it.harness.Json;
import io.poolscope.it.harness.table.CaseRow;
import java.util.stream.Stream;

/** Workers that wait for other tasks, with and without anybody left to run those. */
final class StarvationCases {
  private static final String DEADLOCK = "starvation-deadlock";

  private StarvationCases() {}

  static Stream<CaseRow> rows() {
    return Stream.of(
        starving("two", "proven").call("children", "two", 2).finding(StarvationCases::namesTheLine),
        starving("east", "proven")
            .call("cycle", "east", "west")
            .atOnce()
            .otherPools("west")
            .quiet("west"),
        starving("stages", "proven").call("composedStages", "stages"),
        starving("later", "probable").call("laterTaskCompletes", "later"),
        starving("latch", "probable").call("latch", "latch"),
        starving("completions", "probable").call("completionService", "completions"),
        starvation(faulty("front", "backlog"))
            .noteInDumps()
            .call("oneWay", "front", "back")
            .cause("subtask")
            .otherPools("back"),
        lockedQueue(Line.LINKED),
        lockedQueue(Line.DEQUE),
        lockedQueue(Line.ARRAY),
        lockedQueue(Line.SUBCLASS),
        starvation(healthy("three")).call("children", "three", 3),
        starvation(healthy("helped", "helper")).call("otherPoolCompletes", "helped", "helper"));
  }

  private static CaseRow starvation(CaseRow row) {
    return row.onEveryJdk().inBothModes().program(Starvation.class).noStray(DEADLOCK).alsoInDumps();
  }

  private static CaseRow starving(String pool, String certainty) {
    return starvation(deadlock(pool, certainty));
  }

  private static CaseRow lockedQueue(Line queue) {
    return deadlock(queue.name(), "proven")
        .onEveryJdk()
        .program(LockedQueue.class, queue.name(), queue);
  }

  private static CaseRow deadlock(String pool, String certainty) {
    return faulty(pool, DEADLOCK).evidence("certainty", certainty).onlyAlarm();
  }

  private static void namesTheLine(Json finding) {
    assertThat(finding.text("summary"))
        .containsPattern("2 workers of two wait in demo.doctor.Starvation.parent\\(.*:\\d+\\)");
  }
}
