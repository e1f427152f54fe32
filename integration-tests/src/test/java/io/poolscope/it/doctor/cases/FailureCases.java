package io.poolscope.it.doctor.cases;

import static io.poolscope.it.harness.table.CaseRow.faulty;
import static io.poolscope.it.harness.table.CaseRow.healthy;
import static org.assertj.core.api.Assertions.assertThat;

import demo.Heap;
import demo.failures.Discarding;
import demo.failures.FailedCharge;
import demo.failures.FailedCharge.Handling;
import demo.failures.FailedCharge.Swallowing;
import demo.failures.Heartbeat;
import demo.failures.Heartbeat.Fate;
import io.poolscope.it.harness.Host;
import io.poolscope.it.harness.Json;
import io.poolscope.it.harness.Ledger;
import io.poolscope.it.harness.table.CaseRow;
import io.poolscope.it.harness.table.CaseRun;
import java.util.function.Function;
import java.util.stream.Stream;

/** Failures that nobody sees, and those that the application handles. */
final class FailureCases {
  private FailureCases() {}

  static Stream<CaseRow> rows() {
    Stream<CaseRow> others =
        Stream.of(
            ShortLoads.everywhere(healthy("cancelled"))
                .program(FailedCharge.class, "cancelled", false)
                .call("cancelWhileRunning")
                .collectGarbage()
                .then(FailureCases::hasNoFailure),
            heartbeat(faulty("THROWS", "periodic-task-died"), Fate.THROWS)
                .atOnce()
                .summary("Heartbeat", "IllegalStateException", "Heartbeat.java:")
                .then(FailureCases::staysAndAlone),
            heartbeat(healthy("CATCHES"), Fate.CATCHES).collectGarbage(),
            heartbeat(healthy("IS_CANCELLED"), Fate.IS_CANCELLED).collectGarbage(),
            discarding("discard", false, new Ledger(3, 2, 0, 1, 0)).summary("Discarding.newTask"),
            discarding("oldest", true, new Ledger(4, 2, 0, 1, 1)).summary("Discarding.oldTask"));
    return Stream.of(
            Stream.of(Swallowing.values()).map(FailureCases::swallowed),
            Stream.of(Handling.values()).map(FailureCases::handled),
            others)
        .flatMap(Function.identity());
  }

  private static CaseRow swallowed(Swallowing way) {
    String pool = "lost-" + way;
    return ShortLoads.everywhere(faulty(pool, "swallowed-exception"))
        .program(FailedCharge.class, pool, way == Swallowing.SCHEDULER_EXECUTE)
        .call("swallow", way)
        .collectGarbage()
        .atOnce()
        .summary("IllegalStateException", "Charge.java:")
        .then(FailureCases::isCountedAsSwallowed);
  }

  private static CaseRow handled(Handling way) {
    String pool = "seen-" + way;
    return ShortLoads.everywhere(healthy(pool))
        .program(FailedCharge.class, pool, false)
        .call("handle", way)
        .collectGarbage()
        .then(FailureCases::isCountedButNotReported);
  }

  private static CaseRow heartbeat(CaseRow row, Fate fate) {
    return ShortLoads.everywhere(row).program(Heartbeat.class, fate, fate).call("start");
  }

  /** A second pool drops tasks that have no future. It rejects, so it is no healthy twin. */
  private static CaseRow discarding(String pool, boolean oldest, Ledger counts) {
    return ShortLoads.everywhere(faulty(pool, "dropped-future"))
        .program(Discarding.class, pool + "-no-future", oldest)
        .call("overflow", false)
        .program(Discarding.class, pool, oldest)
        .call("overflow", true)
        .noStray("dropped-future")
        .then(run -> counts.awaitIn(run.host(), pool))
        .atOnce();
  }

  private static void isCountedAsSwallowed(CaseRun run) {
    Json failure = run.host().get("/failures").only("failures", "pool", run.pool());
    assertThat(failure.text("task"))
        .isEqualTo(run.pool().endsWith("AT_ONCE") ? "InStage" : "Charge");
    assertThat(failure.text("exception")).isEqualTo("java.lang.IllegalStateException");
    assertThat(failure.count("count")).isEqualTo(1);
    assertThat(failure.count("swallowed")).isEqualTo(1);
    new Ledger(1, 1, 1, 0, 0).awaitIn(run.host(), run.pool());
  }

  private static void isCountedButNotReported(CaseRun run) {
    Host host = run.host();
    Json failure = host.get("/failures").only("failures", "pool", run.pool());
    assertThat(failure.count("count")).isEqualTo(1);
    assertThat(failure.count("swallowed")).isZero();
    assertThat(host.get("/findings").where("findings", "pool", run.pool())).isEmpty();
    assertThat(host.pool(run.pool()).count("tasks.failed")).isEqualTo(1);
  }

  private static void hasNoFailure(CaseRun run) {
    assertThat(run.host().get("/failures").where("failures", "pool", run.pool())).isEmpty();
  }

  /** Once its future is collected, the failure must not also count as swallowed. */
  private static void staysAndAlone(CaseRun run) {
    Host host = run.host();
    host.create(Heap.class).call("collect");
    host.awaitTicks(run.pool(), 3);
    assertThat(host.alarms(run.pool()))
        .map(alarm -> alarm.text("id"))
        .containsExactly(run.finding().text("id"));
    new Ledger(3, 3, 1, 0, 0).awaitIn(host, run.pool());
  }
}
