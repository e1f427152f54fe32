package io.poolscope.it.doctor.cases;

import static io.poolscope.it.harness.table.CaseRow.faulty;
import static io.poolscope.it.harness.table.CaseRow.healthy;
import static org.assertj.core.api.Assertions.assertThat;

import demo.quiet.LostEvents;
import demo.quiet.SlowAndSteady;
import demo.quiet.SpareWork;
import demo.roots.ChildProcesses;
import io.poolscope.it.harness.table.CaseRow;
import io.poolscope.it.harness.table.CaseRun;
import java.util.stream.Stream;

/** What healthy programs do that looks like trouble, and the trouble that it looks like. */
final class QuietCases {
  private QuietCases() {}

  static Stream<CaseRow> rows() {
    return Stream.of(
        healthy("process-reaper")
            .onEveryJdk()
            .program(ChildProcesses.class, "children")
            .call("shortOnesThenOneThatStays"),
        healthy("db-connection-adder")
            .libraries("HikariCP", "slf4j-api", "h2")
            .program(SpareWork.class, "db")
            .call("burstOnHikari")
            .then(QuietCases::hasRejected),
        healthy("hints")
            .program(SpareWork.class, "hints")
            .call("hints", false)
            .then(QuietCases::hasRejected),
        faulty("wanted", "rejecting")
            .program(SpareWork.class, "wanted")
            .call("hints", true)
            .then(run -> run.host().awaitAlarm("dropped-future", "wanted")),
        faulty("events", "rejecting")
            .inBothModes()
            .libraries("guava", "failureaccess")
            .program(LostEvents.class, "events"),
        healthy("listeners")
            .program(SpareWork.class, "listeners")
            .call("lateEvent")
            .returns(true)
            .collectGarbage()
            .then(QuietCases::hasRejected),
        healthy("modules").inBothModes().program(SlowAndSteady.class, "modules").call("build", 100),
        faulty("hung-modules", "backlog")
            .inBothModes()
            .program(SlowAndSteady.class, "hung-modules")
            .call("build", 600_000),
        healthy("stage-a")
            .program(SlowAndSteady.class, "stage")
            .call("startUp")
            .noStray("pool-leak"));
  }

  private static void hasRejected(CaseRun run) {
    assertThat(run.host().pool(run.pool()).count("tasks.rejected")).isPositive();
  }
}
