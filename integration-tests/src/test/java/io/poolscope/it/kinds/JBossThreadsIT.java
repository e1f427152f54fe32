package io.poolscope.it.kinds;

import static io.poolscope.it.harness.Mode.ATTACH;
import static io.poolscope.it.harness.Mode.PREMAIN;
import static org.assertj.core.api.Assertions.assertThat;

import demo.kinds.JBossPool;
import io.poolscope.it.harness.Case;
import io.poolscope.it.harness.Host;
import io.poolscope.it.harness.Json;
import io.poolscope.it.harness.Jvm;
import io.poolscope.it.harness.Launch;
import io.poolscope.it.harness.Ledger;
import io.poolscope.it.harness.Libraries;
import io.poolscope.it.harness.OnBuildJdk;
import io.poolscope.it.harness.OnEveryJdk;
import io.poolscope.it.harness.OnJdk;
import io.poolscope.it.harness.Project;

class JBossThreadsIT {
  @OnEveryJdk
  void countsAndResizesTheOneInUndertow22(Jvm jvm) {
    counts(jvm.launch().libraries(Libraries.jbossThreads("")), false);
  }

  @OnJdk(value = 8, modes = ATTACH)
  void countsAndResizesTheFirst(Jvm jvm) {
    counts(jvm.launch().libraries(Libraries.jbossThreads("-2.3")), false);
  }

  @OnBuildJdk(modes = ATTACH)
  void countsAndResizesTheOneInUndertow23(Jvm jvm) {
    counts(jvm.launch().libraries(Libraries.jbossThreads("-3.5")), true);
  }

  @OnBuildJdk(modes = {PREMAIN, ATTACH})
  void countsAndResizesTheOneInQuarkus(Jvm jvm) {
    counts(
        jvm.launch()
            .classPath(
                Project.quarkusApp().resolve("lib/main/*"),
                Project.quarkusApp().resolve("lib/boot/*")),
        true);
  }

  private static void counts(Launch launch, boolean hasTimers) {
    Host host = launch.attachLate().start();
    Case wide = host.create(JBossPool.class, "wide", 4, 10_000);
    wide.call("hold", 1);
    host.attachIfAbsent();
    host.awaitPool("wide", now -> assertThat(now.count("threads.active")).isOne());
    wide.call("release");
    long before =
        host.awaitPool("wide", now -> assertThat(now.count("threads.active")).isZero())
            .count("tasks.submitted");
    wide.call("run", 5000);
    Json pool = new Ledger(before + 5000, 5001, 0, 0, 0).awaitIn(host, "wide");
    assertThat(pool.text("kind")).isEqualTo("jboss-threads");
    assertThat(pool.only("taskTypes", "name", "Invoice").count("queueWait.samples")).isPositive();
    wide.call("fail");
    Failures.await(host, "wide", 3, 1);
    if (hasTimers) {
      wide.call("failLater");
      Failures.await(host, "wide", 5, 2);
    }

    Case full = host.create(JBossPool.class, "full", 1, 5);
    full.call("hold", 1);
    assertThat(full.count("offer", 8)).isEqualTo(3);
    pool = new Ledger(9, 0, 0, 3, 0).awaitIn(host, "full");
    assertThat(pool.count("queue.size")).isEqualTo(5);
    assertThat(pool.text("settings.rejection")).isEqualTo("abort");
    host.patch("/pools/full", "{\"queueCapacity\": 7, \"keepAliveMillis\": 500}");
    assertThat(full.count("offer", 3)).isOne();
    // No task comes after this, so the new thread is there for those that wait.
    host.patch("/pools/full", "{\"core\": 2, \"max\": 2, \"force\": true}");
    new Ledger(12, 7, 0, 4, 0).awaitIn(host, "full");
    full.call("hold", 1);
    assertThat(full.count("offer", 2)).isZero();
    // It interrupts its workers first, so they may get to the queue before it does.
    long removed = full.count("stop");
    new Ledger(15, 11 - removed, 0, 4, removed).awaitIn(host, "full");
    host.awaitPool("full", now -> assertThat(now.text("state")).isEqualTo("TERMINATED"));
  }
}
