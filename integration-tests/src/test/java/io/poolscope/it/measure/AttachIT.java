package io.poolscope.it.measure;

import static io.poolscope.it.harness.Mode.ATTACH;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import demo.Heap;
import demo.attach.BusyPool;
import demo.attach.Introspection;
import demo.attach.SecretivePool;
import demo.attach.StuckPool;
import demo.failures.FailedCharge;
import demo.leaks.ForgottenUser;
import demo.leaks.InheritedTenant;
import demo.leaks.PerThreadCaches;
import demo.load.PlainTasks;
import demo.names.OrderService;
import io.poolscope.it.harness.Case;
import io.poolscope.it.harness.Eventually;
import io.poolscope.it.harness.Host;
import io.poolscope.it.harness.Json;
import io.poolscope.it.harness.Jvm;
import io.poolscope.it.harness.Ledger;
import io.poolscope.it.harness.OnBuildJdk;
import io.poolscope.it.harness.OnEveryJdk;
import java.net.ConnectException;
import java.net.Socket;
import java.net.URI;

/** An attach finds the pools that are there, and a detach leaves the program as it was. */
class AttachIT {
  @OnEveryJdk(modes = ATTACH)
  void findsAndMeasuresPoolsWhoseWorkersAreOlderThanTheAttach(Jvm jvm) {
    Host host = jvm.launch().withoutAgent().start();
    Case idle = host.create(PlainTasks.class, "idle");
    idle.call("run", 50);
    Case busy = host.create(BusyPool.class, "busy");
    Case stuck = host.create(StuckPool.class, "stuck");
    Case secretive = host.create(SecretivePool.class, "secretive");
    host.create(OrderService.class).call("ship");

    host.attach();

    assertIdlePool(host, idle);
    assertBusyPool(host, busy);
    assertStuckPool(host, stuck);
    assertSecretivePool(host, secretive);
    Json unnamed = host.pool("pool-1");
    assertThat(unnamed.flag("nameStable")).isFalse();
    assertThat(unnamed.isNull("createdBy")).isTrue();
  }

  private static void assertIdlePool(Host host, Case idle) {
    assertThat(Ledger.allCompleted(0).awaitIn(host, "idle").count("threads.size")).isEqualTo(2);
    idle.call("run", 100);
    Json pool = Ledger.allCompleted(100).awaitIn(host, "idle");
    assertThat(Ledger.of(pool.only("taskTypes", "name", "PlainTasks.run")))
        .isEqualTo(Ledger.allCompleted(100));
  }

  private static void assertBusyPool(Host host, Case busy) {
    Json pool =
        host.awaitPool("busy", now -> assertThat(now.count("queueWait.samples")).isGreaterThan(50));
    assertThat(pool.number("runTime.p50Millis")).isGreaterThan(9.5);
    assertThat(pool.number("queueWait.p50Millis"))
        .as("four wait for two workers")
        .isGreaterThan(15);
    busy.call("stop");
    assertThat(awaitRest(host, "busy").count("tasks.unaccounted")).isZero();
  }

  /** A pool that was busy at the attach has no balance until the agent has seen it stand still. */
  private static Json awaitRest(Host host, String pool) {
    return host.awaitPool(
        pool,
        now -> {
          assertThat(now.count("threads.active")).isZero();
          assertThat(now.count("queue.size")).isZero();
          assertThat(now.isNull("tasks.unaccounted")).isFalse();
        });
  }

  private static void assertStuckPool(Host host, Case stuck) {
    Json pool = host.pool("stuck");
    assertThat(pool.count("threads.active")).isEqualTo(2);
    assertThat(pool.count("queue.size")).isEqualTo(5);
    assertThat(pool.list("workers"))
        .hasSize(2)
        .allSatisfy(worker -> assertThat(worker.count("runningMillis")).isPositive());
    stuck.call("release");
    host.awaitTicks("stuck", 2);
    Json after = awaitRest(host, "stuck");
    assertThat(after.count("tasks.completed")).isEqualTo(7);
    assertThat(after.count("tasks.unaccounted")).isZero();
    assertThat(after.count("queueWait.samples"))
        .as("waits that began unseen are not guessed")
        .isZero();
  }

  private static void assertSecretivePool(Host host, Case secretive) {
    assertThat(secretive.count("run", 100)).isEqualTo(200);
    Ledger.allCompleted(100).awaitIn(host, "secretive");
    // The first task of each parked worker may go unnamed and untimed.
    host.awaitPool(
        "secretive",
        now ->
            assertThat(now.only("taskTypes", "name", "SecretivePool.run").count("runTime.samples"))
                .isBetween(98L, 100L));
  }

  @OnEveryJdk(modes = ATTACH)
  void findsSilentFailuresOnWorkersThatAreOlderThanTheAttach(Jvm jvm) {
    Host host = jvm.launch().withoutAgent().start();
    Case charge = host.create(FailedCharge.class, "charges", false);
    Case user = host.create(ForgottenUser.class, "users");
    Case caches = host.create(PerThreadCaches.class, "caches");
    caches.call("use");
    Case tenant = host.create(InheritedTenant.class, "tenants");
    tenant.call("serve", "first");

    host.attach();
    charge.call("swallow", FailedCharge.Swallowing.SUBMIT);
    user.call("leak");
    caches.call("use");
    tenant.call("serve", "second");
    host.create(Heap.class).call("collect");

    assertThat(host.awaitAlarm("swallowed-exception", "charges").text("summary"))
        .contains("Charge");
    assertThat(host.awaitAlarm("threadlocal-leak", "users").text("summary"))
        .contains("UserContext.CURRENT");
    assertThat(host.awaitAlarm("threadlocal-leak", "tenants").text("summary"))
        .contains("InheritedTenant.TENANT");
    host.assertQuiet("caches");
  }

  @OnEveryJdk(modes = ATTACH)
  void detachFreesThePortAndTheThreadsAndAllowsAnotherAttach(Jvm jvm) {
    Host host = jvm.launch().withoutAgent().start();
    Case self = host.create(Introspection.class);
    String threadsBefore = self.call("threadsOtherThan", "app-");
    host.attach();
    Case tasks = host.create(PlainTasks.class, "app-plain");
    Case busy = host.create(BusyPool.class, "app-busy");
    tasks.call("run", 100);
    URI url = URI.create(host.url());

    host.detach();

    assertThatThrownBy(() -> new Socket(url.getHost(), url.getPort()).close())
        .isInstanceOf(ConnectException.class);
    Eventually.holds(
        () -> assertThat(self.call("threadsOtherThan", "app-")).isEqualTo(threadsBefore));
    assertThat(tasks.count("run", 100)).isEqualTo(200);

    host.attach();
    tasks.call("run", 30);
    Ledger.allCompleted(30).awaitIn(host, "app-plain");
    host.awaitPool("app-busy", pool -> assertThat(pool.count("runTime.samples")).isPositive());
    busy.call("stop");
    assertThat(host.exit().status()).isZero();
  }

  @OnBuildJdk
  void listAndStatsShowARunningAgent(Jvm jvm) {
    Host host = jvm.launch().start();
    host.create(PlainTasks.class, "orders").call("run", 123);

    assertThat(jvm.poolscope("list").succeeded().stdout().lines())
        .anyMatch(line -> line.contains(String.valueOf(host.pid())) && line.contains(host.url()));
    assertThat(jvm.poolscope("stats", host.pid()).succeeded().stdout()).contains("orders");
    assertThat(host.text("/")).contains("orders");
    Json stats = jvm.poolscope("stats", host.url(), "--json").succeeded().json();
    assertThat(stats.count("schema")).isEqualTo(1);
    assertThat(stats.count("agent.pid")).isEqualTo(host.pid());
    assertThat(Ledger.of(stats.only("pools", "name", "orders")))
        .isEqualTo(Ledger.allCompleted(123));
  }
}
