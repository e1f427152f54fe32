package io.poolscope.it.kinds;

import static io.poolscope.it.harness.Mode.ATTACH;
import static org.assertj.core.api.Assertions.assertThat;

import demo.kinds.ForkJoinWork;
import demo.kinds.OlderSubmissions;
import io.poolscope.it.harness.Case;
import io.poolscope.it.harness.Host;
import io.poolscope.it.harness.Json;
import io.poolscope.it.harness.Jvm;
import io.poolscope.it.harness.Ledger;
import io.poolscope.it.harness.OnEveryJdk;
import java.net.http.HttpResponse;
import java.util.stream.Stream;

class ForkJoinIT {
  private static final String COMMON = "ForkJoinPool.commonPool-worker";

  private static Host host(Jvm jvm) {
    return jvm.launch().shared();
  }

  @OnEveryJdk
  void countsSubmissionsWhoeverRunsThemAndNoForkedTask(Jvm jvm) {
    Host host = host(jvm);
    Case work = host.create(ForkJoinWork.class, "prices", 2);
    work.call("run", 50_000);
    work.call("submitAndJoin", 200);
    work.call("nest", 100);
    assertThat(work.count("recurse", 12)).isEqualTo(4096);

    Json pool = Ledger.allCompleted(50_401).awaitIn(host, "prices");
    assertThat(pool.text("kind")).isEqualTo("fork-join");
    assertThat(pool.text("createdBy")).contains("ForkJoinWork.<init>");
    assertThat(pool.count("settings.core")).isEqualTo(2);
    assertThat(pool.isNull("settings.max")).isTrue();
    assertThat(Ledger.of(pool.only("taskTypes", "name", "Leaves")))
        .isEqualTo(Ledger.allCompleted(1));
    assertThat(pool.count("runTime.samples")).isPositive();
    assertThat(host.get("/stats").texts("agent.degraded")).isEmpty();
  }

  @OnEveryJdk
  void countsABacklogAndWhatAShutdownDrops(Jvm jvm) {
    Host host = host(jvm);
    Case deep = host.create(ForkJoinWork.class, "deep", 1);
    deep.call("hold", 1);
    deep.call("offer", 60_000);
    host.awaitPool("deep", now -> assertThat(now.count("queue.size")).isEqualTo(60_000));
    deep.call("release");
    Ledger.allCompleted(60_001).awaitIn(host, "deep");

    deep.call("hold", 1);
    deep.call("offer", 10);
    deep.call("shutdownNow");
    assertThat(deep.count("offer", 2)).isEqualTo(2);
    new Ledger(60_014, 60_002, 0, 2, 10).awaitIn(host, "deep");
  }

  @OnEveryJdk
  void tellsSwallowedFailuresFromRead(Jvm jvm) {
    Host host = host(jvm);
    host.create(ForkJoinWork.class, "careless", 2).call("failUnread");
    host.create(ForkJoinWork.class, "careful", 2).call("failAndRead");

    assertThat(Failures.await(host, "careless", 3, 3))
        .extracting(group -> group.text("task"))
        .containsExactlyInAnyOrder("Refund", "ForkJoinWork.failStage", "Leaves");
    Failures.await(host, "careful", 4, 0);
    new Ledger(4, 4, 4, 0, 0).awaitIn(host, "careful");
  }

  @OnEveryJdk
  void leavesTheCommonPoolToTheApplicationUntilItIsUsed(Jvm jvm) {
    Host host = jvm.launch().start();
    Stream.of("/findings", "/", "/metrics", "/report").forEach(host::text);
    Case common = host.create(ForkJoinWork.class, "common", 3);
    assertThat(common.count("parallelism")).isEqualTo(3);
    assertThat(host.get("/stats").list("pools")).isEmpty();

    common.call("stream", 1_000_000);
    common.call("submitAndJoin", 100);
    common.call("run", 100);
    Ledger.allCompleted(200).awaitIn(host, COMMON);
    host.assertQuiet(COMMON);
  }

  @OnEveryJdk(modes = ATTACH)
  void findsAPoolThatIsBusyAtTheAttach(Jvm jvm) {
    Host host = jvm.launch().withoutAgent().start();
    Case work = host.create(ForkJoinWork.class, "older", 2);
    work.call("hold", 2);
    work.call("offer", 5);
    host.attach();

    Json pool = host.awaitPool("older", now -> assertThat(now.count("queue.size")).isEqualTo(5));
    assertThat(pool.list("workers")).hasSize(2).allMatch(worker -> !worker.isNull("runningMillis"));
    work.call("release");
    host.awaitPool(
        "older", now -> assertThat(now.list("workers")).allMatch(w -> w.isNull("runningMillis")));
    work.call("run", 100);
    host.awaitPool(
        "older",
        now ->
            assertThat(Ledger.of(now.only("taskTypes", "name", "Invoice")))
                .isEqualTo(new Ledger(100, 5 + 100, 0, 0, 0)));
  }

  @OnEveryJdk
  void setsTheParallelismWhereTheJdkCan(Jvm jvm) {
    Host host = host(jvm);
    Case work = host.create(ForkJoinWork.class, "resized", 2);
    work.call("run", 10);
    Ledger.allCompleted(10).awaitIn(host, "resized");

    HttpResponse<String> answer = host.requestWithToken("PATCH", "/pools/resized", "{\"core\": 4}");
    boolean can = jvm.jdk().release() >= 19;
    assertThat(answer.statusCode()).as(answer.body()).isEqualTo(can ? 200 : 409);
    assertThat(work.count("parallelism")).isEqualTo(can ? 4 : 2);
  }

  @OnEveryJdk(modes = ATTACH)
  void countsWhatWasQueuedBeforeTheAttach(Jvm jvm) {
    Host host = jvm.launch().attachLate().start();
    Case older = host.create(OlderSubmissions.class, 50);
    host.attach();
    older.call("drain");

    host.await(
        "/stats",
        stats ->
            assertThat(stats.only("pools", "kind", "fork-join").count("tasks.completed"))
                .isEqualTo(51));
  }
}
