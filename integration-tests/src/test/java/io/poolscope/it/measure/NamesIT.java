package io.poolscope.it.measure;

import static io.poolscope.it.harness.Mode.ATTACH;
import static io.poolscope.it.harness.Mode.PREMAIN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import demo.names.CountedPools;
import demo.names.NamedThreads;
import demo.names.OrderService;
import demo.names.RenamedWorkers;
import io.poolscope.it.harness.Case;
import io.poolscope.it.harness.Host;
import io.poolscope.it.harness.Json;
import io.poolscope.it.harness.Jvm;
import io.poolscope.it.harness.Ledger;
import io.poolscope.it.harness.OnBuildJdk;
import io.poolscope.it.harness.OnEveryJdk;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** Pools and task types are named after the application's code. */
class NamesIT {
  @OnEveryJdk(modes = {PREMAIN, ATTACH})
  void namesAPoolAfterItsMakerAndTasksAfterTheirCode(Jvm jvm) {
    Host host = jvm.launch().shared();
    Case orders = host.create(OrderService.class);

    Stream.of("place", "ship", "bill", "refund", "notifyCustomer", "quote").forEach(orders::call);

    Json pool = Ledger.allCompleted(13).awaitIn(host, "OrderService.init");
    assertThat(pool.flag("nameStable")).isTrue();
    assertThat(pool.text("createdBy"))
        .matches("demo.names.OrderService.init\\(OrderService.java:\\d+\\)");
    assertThat(pool.list("taskTypes"))
        .extracting(
            type -> type.text("name").replaceAll("(refund)\\D?\\d*$", "$1"),
            type -> type.count("tasks.completed"))
        .containsExactlyInAnyOrder(
            tuple("OrderService.place", 1L),
            tuple("OrderService.ship", 1L),
            tuple("OrderService.bill", 1L),
            tuple("OrderService.refund", 1L),
            tuple("OrderService.refund", 1L),
            tuple("SmsSender", 5L),
            tuple("PriceQuery", 3L));
    assertThat(pool.list("taskTypes")).map(type -> type.text("name")).doesNotHaveDuplicates();
  }

  @OnBuildJdk
  void namesAPoolAfterItsThreadsWithoutThePartThatVaries(Jvm jvm) {
    Host host = jvm.launch().shared();
    Case pools = host.create(NamedThreads.class);

    Stream.of(
            "collect-worker-7",
            "export-worker-81726354412",
            "HikariPool-1:housekeeper",
            "订单-3",
            "<b>a/../b \"c\"</b>-1")
        .forEach(thread -> pools.call("here", thread));

    host.await(
        "/stats",
        stats ->
            assertThat(stats.list("pools"))
                .map(pool -> pool.text("name"))
                .contains("collect-worker", "export-worker", "HikariPool-1-housekeeper", "订单")
                .allMatch(name -> name.matches("[\\p{L}\\p{N}._~-]+")));
    assertThat(host.pool("%E8%AE%A2%E5%8D%95").text("name")).isEqualTo("订单");
  }

  @OnBuildJdk
  void sumsPoolsOfOneNameAndPlaceAndNumbersThoseOfAnotherPlace(Jvm jvm) {
    Host host = jvm.launch().shared();
    Case pools = host.create(NamedThreads.class);

    pools.call("here", "mail-1");
    pools.call("here", "mail-2");
    pools.call("elsewhere", "mail-3");

    Json first = Ledger.allCompleted(2).awaitIn(host, "mail");
    Json second = Ledger.allCompleted(1).awaitIn(host, "mail~2");
    assertThat(first.count("instances")).isEqualTo(2);
    assertThat(first.flag("nameStable")).isTrue();
    assertThat(second.flag("nameStable")).isFalse();
  }

  @OnEveryJdk(modes = {PREMAIN, ATTACH})
  void aNameThatARequestPutOnAThreadNamesNoPool(Jvm jvm) {
    Host host = jvm.launch().attachLate().start();
    Case workers = host.create(RenamedWorkers.class, "GET /login?password=hunter2");
    host.attachIfAbsent();
    workers.call("work");

    Json stats = host.await("/stats", now -> assertThat(now.list("pools")).hasSize(5));
    assertThat(stats.list("pools"))
        .map(pool -> pool.text("name"))
        .contains("replaced", "extended", "prefixed", "settable");
    assertThat(
            stats.list("pools").stream().map(pool -> pool.text("name")).toList()
                + host.text("/metrics"))
        .doesNotContain("login", "hunter");
  }

  @OnBuildJdk(modes = {PREMAIN, ATTACH})
  void aPoolsNumberIsDroppedAndItsOldNameStillWorks(Jvm jvm) throws IOException {
    Path config =
        Files.writeString(
            jvm.folder().resolve("poolscope.yaml"),
            "pools: [{match: commitScheduler-31-thread, keep-alive: 7s}, {match: shard-3-thraed, max: 2}]");
    Host host = jvm.launch().option("config", config).attachLate().start();
    host.create(CountedPools.class, 30);
    host.attachIfAbsent();

    host.awaitPool(
        "commitScheduler-thread",
        pool -> assertThat(pool.count("settings.keepAliveMillis")).isEqualTo(7000));
    jvm.poolscope("resize", host.pid(), "commitScheduler-31-thread", "--max", 3, "--force")
        .succeeded();
    assertThat(host.pool("commitScheduler-31-thread").count("settings.max")).isEqualTo(3);
    assertThat(jvm.poolscope("stats", host.pid()).succeeded().stdout())
        .containsOnlyOnce("matches no pool")
        .contains("\"shard-3-thraed\" matches no pool; the nearest is \"shard-3-thread\".");
  }
}
