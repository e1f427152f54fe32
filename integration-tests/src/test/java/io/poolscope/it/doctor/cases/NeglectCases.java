package io.poolscope.it.doctor.cases;

import static io.poolscope.it.harness.table.CaseRow.faulty;
import static io.poolscope.it.harness.table.CaseRow.healthy;
import static org.assertj.core.api.Assertions.assertThat;

import demo.doctor.LongTasks;
import demo.doctor.Neglect;
import demo.doctor.OutlivesMain;
import io.poolscope.it.harness.Findings;
import io.poolscope.it.harness.table.CaseRow;
import io.poolscope.it.harness.table.CaseRun;
import io.poolscope.it.harness.table.Sharing;
import java.util.stream.Stream;

/** Tasks that never end and pools that nobody clears away, by mistake or by design. */
final class NeglectCases {
  private NeglectCases() {}

  static Stream<CaseRow> rows() {
    return Stream.of(
        neglect(faulty("cancelled", "cancelled-pileup"))
            .call("cancelledTimers", "cancelled", false)
            .onlyAlarm(),
        neglect(healthy("removed")).call("cancelledTimers", "removed", true),
        neglect(faulty("abandoned", "pool-leak"))
            .call("poolForEachRequest", "abandoned", false)
            .mayBeNumbered()
            .atOnce()
            .finding(found -> assertThat(found.text("evidence.createdBy")).startsWith("demo."))
            .noStray("pool-leak"),
        neglect(healthy("closed")).call("poolForEachRequest", "closed", true).noStray("pool-leak"),
        neglect(faulty("workerless", "stranded-tasks")).attachHere().call("factoryGivesUp"),
        neglect(faulty("closing", "shutdown-stuck"))
            .call("awaitsOwnTermination", "closing")
            .summary("its own pool in demo.doctor.Neglect.closeDown("),
        neglect(faulty("tidying", "shutdown-stuck"))
            .attachHere()
            .call("blocksWhileTerminating", "tidying")
            .atOnce()
            .summary("terminated()")
            .then(NeglectCases::showsAsTidying),
        longTasks(faulty("quotes", "stuck-task"))
            .call("readWithoutTimeout", "quotes")
            .alsoInDumps()
            .atOnce()
            .cause("remote-call")
            .frame("demo.doctor.LongTasks.fetchQuote(")
            .finding(
                found -> assertThat(found.count("evidence.runningMillis")).isGreaterThan(15_000)),
        longTasks(healthy("loops")).call("lifelongLoops", "loops").alsoInDumps(),
        faulty("solver", "stuck-task")
            .sharing(Sharing.ALONE)
            .program(LongTasks.class)
            .call("busyLoop", "solver")
            .noteInDumps()
            .atOnce()
            .cause("cpu")
            .frame("demo.doctor.LongTasks.solve("),
        faulty("leftover", "shutdown-stuck")
            .inBothModes()
            .alone(launch -> launch.program(OutlivesMain.class))
            .atOnce()
            .finding(found -> assertThat(found.text("summary")).startsWith("Main has ended")),
        healthy("leftover")
            .inBothModes()
            .alone(launch -> launch.program(OutlivesMain.class, "server")));
  }

  private static CaseRow neglect(CaseRow row) {
    return row.inBothModes().program(Neglect.class).then(NeglectCases::leavesNothingUndecided);
  }

  private static CaseRow longTasks(CaseRow row) {
    return row.inBothModes().program(LongTasks.class).then(NeglectCases::leavesNothingUndecided);
  }

  private static void leavesNothingUndecided(CaseRun run) {
    run.host()
        .await("/findings", all -> assertThat(new Findings(all).undecided(run.pool())).isEmpty());
  }

  private static void showsAsTidying(CaseRun run) {
    assertThat(run.host().get("/stats").only("pools", "name", run.pool()).text("state"))
        .isEqualTo("TIDYING");
  }
}
