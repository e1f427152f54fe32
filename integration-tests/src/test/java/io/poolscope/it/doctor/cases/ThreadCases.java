package io.poolscope.it.doctor.cases;

import static io.poolscope.it.harness.table.CaseRow.faulty;
import static io.poolscope.it.harness.table.CaseRow.healthy;

import demo.Peer;
import demo.threads.Callers;
import demo.threads.Coroutines;
import demo.threads.CrossedInitializers;
import demo.threads.CrossedLocks;
import io.poolscope.it.harness.table.CaseRow;
import io.poolscope.it.harness.table.Sharing;
import java.util.stream.Stream;

/** Trouble in threads that no hook sees. */
final class ThreadCases {
  private static final Sharing SHARING = new Sharing("threads", 20);
  private static final String KOTLIN = "DefaultDispatcher-worker";

  private ThreadCases() {}

  static Stream<CaseRow> rows() {
    return Stream.of(
        deadlock("monitors")
            .program(CrossedLocks.class, "monitors", true)
            .call("monitors")
            .summary("CrossedLocks.debit(", "CrossedLocks.credit("),
        deadlock("workers")
            .program(CrossedLocks.class, "workers", true)
            .call("monitorsInWorkers")
            .summary("CrossedLocks.debit(", "CrossedLocks.credit("),
        deadlock("locks")
            .program(CrossedLocks.class, "locks", true)
            .call("reentrantLocks")
            .summary("CrossedLocks.transfer(", "ReentrantLock"),
        deadlock("classes")
            .program(CrossedInitializers.class)
            .call("twoClasses", "classes")
            .summary("$Prices.<clinit>(", "$Taxes.<clinit>("),
        deadlock("catalog")
            .program(CrossedInitializers.class)
            .call("waitsForItsOwnThread", "catalog")
            .summary("$Catalog.<clinit>(", "filler-1 waits"),
        twin("ordered").program(CrossedLocks.class, "ordered", false).call("monitors"),
        coroutines(incident(KOTLIN, "saturated"), 10_000)
            .alsoInDumps()
            .cause("remote-call")
            .summary("Coroutines.fetchPrice("),
        coroutines(twin(KOTLIN), 20),
        hanging(incident("hands", "saturated").onEveryJdk(), "hands", 10_000, "onHandMadePool"),
        twin("spare-hands").program(Callers.class, "spare-hands", 20).call("onHandMadePool"),
        hanging(
                incident("listener", "stuck-task").onEveryJdk(),
                "listener",
                Peer.NEVER,
                "inListener")
            .onlyAlarm(),
        twin("quick-listener").program(Callers.class, "quick-listener", 20).call("inListener"),
        hanging(
            incident("ForkJoinPool.commonPool-worker", "stuck-task"),
            "streams",
            Peer.NEVER,
            "inParallelStream"),
        growing("cached", "onCachedPool"),
        twin("steady-cached").program(Callers.class, "steady-cached", 200).call("onCachedPool"),
        growing("request", "onAThreadEach"),
        twin("steady-request").program(Callers.class, "steady-request", 500).call("onAThreadEach"));
  }

  static CaseRow incident(String row, String rule) {
    return faulty(row, rule).inBothModes().sharing(SHARING);
  }

  /** The whole JVM must be called healthy too. */
  static CaseRow twin(String row) {
    return healthy(row)
        .inBothModes()
        .alsoInDumps()
        .sharing(SHARING)
        .then(run -> run.host().awaitVerdict("healthy"));
  }

  private static CaseRow deadlock(String row) {
    return incident(row, "deadlock").onEveryJdk().cause("lock").onlyAlarm().alsoInDumps();
  }

  private static CaseRow coroutines(CaseRow row, int callMillis) {
    return row.libraries("kotlinx-coroutines-core-jvm", "kotlin-stdlib")
        .program(Coroutines.class, callMillis);
  }

  private static CaseRow hanging(CaseRow row, String name, int callMillis, String method) {
    return row.program(Callers.class, name, callMillis)
        .call(method)
        .cause("remote-call")
        .summary("Callers.reserveStock(")
        .noteInDumps();
  }

  private static CaseRow growing(String name, String method) {
    return incident(name, "thread-growth")
        .program(Callers.class, name, 200)
        .call(method)
        .call("slowTo", Peer.NEVER)
        .cause("remote-call")
        .frame("demo.Peer.ask(")
        .alsoInDumps();
  }
}
