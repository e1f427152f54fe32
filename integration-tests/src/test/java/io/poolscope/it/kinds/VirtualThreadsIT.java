package io.poolscope.it.kinds;

import static io.poolscope.it.harness.Mode.ATTACH;
import static io.poolscope.it.harness.Mode.PREMAIN;
import static org.assertj.core.api.Assertions.assertThat;

import demo.kinds.ThreadPerTask;
import demo.kinds.VirtualWorkers;
import io.poolscope.it.harness.Case;
import io.poolscope.it.harness.Host;
import io.poolscope.it.harness.Json;
import io.poolscope.it.harness.Jvm;
import io.poolscope.it.harness.Ledger;
import io.poolscope.it.harness.OnJdk;

class VirtualThreadsIT {
  @OnJdk({21, 25})
  void countsTimesAndFollowsTheFailuresOfAThreadPerTask(Jvm jvm) {
    Host host = jvm.launch().shared();
    Case tasks = host.create(ThreadPerTask.class, "");
    tasks.call("run", 20_000);
    tasks.call("sleep", 50, 200);
    tasks.call("fail");
    String name = "ThreadPerTask.init";
    Json pool = new Ledger(20_054, 20_054, 4, 0, 0).awaitIn(host, name);

    assertThat(pool.text("kind")).isEqualTo("per-task");
    assertThat(pool.isNull("queue.size")).isTrue();
    assertThat(pool.isNull("threads.ceiling")).isTrue();
    Json naps = pool.only("taskTypes", "name", "ThreadPerTask.sleep");
    assertThat(naps.count("runTime.samples")).isEqualTo(50);
    assertThat(naps.number("runTime.p50Millis")).isGreaterThan(195);
    Failures.await(host, name, 4, 2);
    assertThat(host.requestWithToken("PATCH", "/pools/" + name, "{\"core\": 4}").statusCode())
        .isEqualTo(409);

    assertThat(tasks.count("shutDownAndOffer", 2)).isEqualTo(2);
    new Ledger(20_056, 20_054, 4, 2, 0).awaitIn(host, name);
    assertThat(host.get("/stats").texts("agent.degraded")).isEmpty();
  }

  @OnJdk(
      value = {21, 25},
      modes = {PREMAIN, ATTACH})
  void aHundredThousandThreadsParkOnTwoCarriers(Jvm jvm) {
    Host host =
        jvm.launch()
            .flags(
                "-Xms512m",
                "-Xmx512m",
                "-Djdk.virtualThreadScheduler.parallelism=2",
                "-Djdk.virtualThreadScheduler.maxPoolSize=2")
            .attachLate()
            .start();
    Case older = host.create(ThreadPerTask.class, "older");
    older.call("park", 100);
    host.attachIfAbsent();
    Case many = host.create(ThreadPerTask.class, "many");
    many.call("park", 100_000);

    host.awaitPool("many", now -> assertThat(now.count("threads.active")).isEqualTo(100_000));
    many.call("release");
    Ledger.allCompleted(100_000).awaitIn(host, "many");
    assertThat(host.pool("older").count("threads.active")).isEqualTo(100);
    assertThat(host.get("/stats").list("pools"))
        .extracting(pool -> pool.text("name"))
        .containsExactlyInAnyOrder("older", "many", "carriers");
  }

  @OnJdk({21, 25})
  void followsAThreadPoolOfVirtualThreads(Jvm jvm) {
    Host host = jvm.launch().shared();
    Case work = host.create(VirtualWorkers.class, "light", 4);
    work.call("run", 5000);
    Json pool = Ledger.allCompleted(5000).awaitIn(host, "light");
    assertThat(pool.text("kind")).isEqualTo("thread-pool");
    assertThat(pool.list("workers")).hasSize(4);

    work.call("leakUsers", 20);
    assertThat(host.awaitAlarm("threadlocal-leak", "light").toString())
        .contains("VirtualWorkers.USER");
  }
}
