package io.poolscope.it.doctor.cases;

import static io.poolscope.it.doctor.cases.ThreadCases.incident;
import static io.poolscope.it.doctor.cases.ThreadCases.twin;
import static org.assertj.core.api.Assertions.assertThat;

import demo.doctor.ImpatientCallers;
import demo.doctor.Schedules;
import demo.failures.EveryTaskFails;
import demo.threads.Actors;
import io.poolscope.it.harness.Ledger;
import io.poolscope.it.harness.table.CaseRow;
import io.poolscope.it.harness.table.CaseRun;
import java.util.stream.Stream;

/** Trouble in known pools that leaves no long queue. */
final class HiddenTroubleCases {
  private static final String PEKKO = "shop-pekko.actor.default-dispatcher";

  private HiddenTroubleCases() {}

  static Stream<CaseRow> rows() {
    return Stream.of(
        actors(incident(PEKKO, "backlog"), 2000)
            .cause("sleep")
            .noteInDumps()
            .then(HiddenTroubleCases::showsALongWait),
        actors(twin(PEKKO), 5),
        incident("late", "late-schedule")
            .onEveryJdk()
            .program(Schedules.class, "late", false)
            .call("eachSecond", 3000)
            .summary("Schedules.eachSecond is due every 1 s")
            .advice("More threads will not help"),
        twin("punctual").program(Schedules.class, "punctual", false).call("eachSecond", 300),
        failing("silent", "withSilentHandler"),
        failing("kept", "intoKeptFutures"),
        twin("seldom").program(EveryTaskFails.class, "seldom", 10).call("withSilentHandler"),
        impatient(incident("impatient", "backlog").onEveryJdk(), "impatient", 2)
            .summary("of the callers gave up", "demo.Waits.sleep(")
            .finding(found -> assertThat(found.number("evidence.gaveUpShare")).isGreaterThan(0.85))
            .then(HiddenTroubleCases::isAdvisedForTheWholeDemand),
        impatient(twin("patient"), "patient", 16).quiet("patient-timeouts"),
        forkJoinTimer("timer-fails", "swallowed-exception")
            .call("failOnce")
            .collectGarbage()
            .summary("Charge threw"),
        forkJoinTimer("timer-dies", "periodic-task-died")
            .call("die")
            .summary("Charge threw")
            .then(run -> new Ledger(1, 1, 1, 0, 0).awaitIn(run.host(), run.pool())),
        forkJoinTimer("timer-leaks", "threadlocal-leak").call("leak").summary("Schedules.USER"),
        forkJoinTimer("timer-lags", "late-schedule").call("eachSecond", 3000),
        twin("timer-works")
            .onJdk(25)
            .program(Schedules.class, "timer-works", true)
            .call("eachSecond", 300));
  }

  private static CaseRow actors(CaseRow row, int blockMillis) {
    return row.libraries("pekko-actor_2.13", "scala-library", "config")
        .program(Actors.class, blockMillis);
  }

  private static CaseRow failing(String pool, String method) {
    return incident(pool, "failing-tasks")
        .program(EveryTaskFails.class, pool, 1)
        .call(method)
        .summary("IllegalStateException", "Charge.java:");
  }

  private static CaseRow impatient(CaseRow row, String pool, int threads) {
    return row.libraries("guava", "failureaccess")
        .program(ImpatientCallers.class, pool)
        .call("callWithTimeout", threads);
  }

  private static CaseRow forkJoinTimer(String pool, String rule) {
    return incident(pool, rule).onJdk(25).attachHere().program(Schedules.class, pool, true);
  }

  private static void showsALongWait(CaseRun run) {
    run.host()
        .awaitPool(
            PEKKO, pool -> assertThat(pool.number("queueWait.p95Millis")).isGreaterThan(5000));
  }

  /** Sixty calls a second of 100 ms keep six threads busy. */
  private static void isAdvisedForTheWholeDemand(CaseRun run) {
    run.host()
        .await(
            "/pools/impatient/advice",
            advice -> assertThat(advice.count("recommended.max")).isBetween(7L, 9L));
  }
}
