package io.poolscope.it.doctor.cases;

import static io.poolscope.it.doctor.cases.ThreadCases.incident;
import static io.poolscope.it.doctor.cases.ThreadCases.twin;
import static org.assertj.core.api.Assertions.assertThat;

import demo.Peer;
import demo.kinds.EventLoops;
import demo.kinds.ReactorWork;
import demo.kinds.UndertowServer;
import demo.threads.VirtualCallers;
import io.poolscope.it.harness.Findings;
import io.poolscope.it.harness.Json;
import io.poolscope.it.harness.Libraries;
import io.poolscope.it.harness.table.CaseRow;
import io.poolscope.it.harness.table.CaseRun;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * Virtual threads, event loops, JBoss Threads and Reactor, each without the rest of a service
 * around it.
 */
final class FrameworkCases {
  private static final String UNDERTOW = "XNIO-1-task";
  private static final String ELASTIC = "boundedElastic";

  private FrameworkCases() {}

  static Stream<CaseRow> rows() {
    return Stream.of(
        virtual(incident("limited", "thread-growth"), "limited", 400)
            .call("behindSemaphore", 1)
            .cause("lock")
            .frame("demo.threads.VirtualCallers.withPermit("),
        virtual(twin("roomy"), "roomy", 400).call("behindSemaphore", 100),
        virtual(twin("batch"), "batch", 400).call("batchBehindSemaphore", 1000),
        virtual(incident("Order", "stuck-task"), "unnamed", Peer.NEVER)
            .call("inOneUnnamedThread")
            .cause("remote-call")
            .summary("VirtualCallers.onOrder("),
        virtual(twin("looping"), "looping", 50).call("inLoop"),
        virtual(incident("carriers", "pinned-carriers"), "pinned", 1)
            .alone(launch -> launch.flags("-Djdk.virtualThreadScheduler.parallelism=1"))
            .call("inInitializer")
            .cause("remote-call")
            .summary("1 of 1 carrier is pinned", "$Rates.<clinit>(")
            .advice("A class initializer pins on every JDK."),
        loops(incident("pricing", "blocked-event-loop"), "pricing")
            .call("blockBriefly")
            .alsoInDumps()
            .cause("remote-call")
            .summary("EventLoops.lookUpPrice(")
            .advice("More loops will not help.")
            .onlyAlarm(),
        loops(twin("offloading"), "offloading").call("offload"),
        undertow(incident(UNDERTOW, "backlog"), 3000)
            .alsoInDumps()
            .cause("remote-call")
            .finding(advises("advise", "setWorkerThreads"))
            .then(FrameworkCases::moreWorkersEndTheBacklog),
        undertow(twin(UNDERTOW), 100),
        reactor(incident(ELASTIC, "backlog"), 3000)
            .alsoInDumps()
            .cause("remote-call")
            .finding(advises("cannot be resized", "-Dreactor.schedulers.defaultBoundedElasticSize"))
            .onlyAlarm()
            .then(FrameworkCases::isOneRow),
        reactor(twin(ELASTIC), 100));
  }

  private static CaseRow virtual(CaseRow row, String name, int callMillis) {
    return row.onJdk(21, 25).program(VirtualCallers.class, name, callMillis);
  }

  private static CaseRow loops(CaseRow row, String name) {
    return row.libraries(Libraries.netty("")).program(EventLoops.class, name);
  }

  private static CaseRow undertow(CaseRow row, int callMillis) {
    return row.libraries(Libraries.undertow())
        .libraries(Libraries.jbossThreads(""))
        .program(UndertowServer.class, callMillis);
  }

  private static CaseRow reactor(CaseRow row, int callMillis) {
    return row.libraries(Libraries.reactor(""))
        .program(ReactorWork.class, ELASTIC)
        .call("call", callMillis);
  }

  private static Consumer<Json> advises(String... parts) {
    return finding -> assertThat(finding.text("advice")).contains(parts);
  }

  private static void moreWorkersEndTheBacklog(CaseRun run) {
    run.host().patch("/pools/" + UNDERTOW, "{\"core\": 300, \"max\": 300}");
    run.host().awaitPool(UNDERTOW, pool -> assertThat(pool.count("queue.size")).isZero());
  }

  private static void isOneRow(CaseRun run) {
    Json pool = run.host().get("/stats").only("pools", "kind", "reactor");
    assertThat(pool.count("threads.size"))
        .isEqualTo(pool.count("threads.ceiling"))
        .isGreaterThanOrEqualTo(10);
    assertThat(pool.count("instances")).isOne();
    assertThat(Findings.everIn(run.host()).alarms())
        .filteredOn(alarm -> alarm.text("pool").startsWith(ELASTIC))
        .hasSize(1);
  }
}
