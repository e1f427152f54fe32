package io.poolscope.it.harm;

import static io.poolscope.it.harness.Mode.ATTACH;
import static io.poolscope.it.harness.Mode.PREMAIN;
import static org.assertj.core.api.Assertions.assertThat;

import demo.harm.HostileCode;
import demo.load.PlainTasks;
import io.poolscope.it.harness.Case;
import io.poolscope.it.harness.Host;
import io.poolscope.it.harness.Json;
import io.poolscope.it.harness.Jvm;
import io.poolscope.it.harness.Ledger;
import io.poolscope.it.harness.OnBuildJdk;
import io.poolscope.it.harness.OnEveryJdk;

/** The application's code may hang or throw. That costs one figure, until it answers again. */
class HostileCodeIT {
  @OnEveryJdk(modes = {PREMAIN, ATTACH})
  void methodsThatHang(Jvm jvm) {
    assertOnlyTheirFiguresAreLost(jvm, false, "does not return");
  }

  @OnBuildJdk
  void methodsThatThrow(Jvm jvm) {
    assertOnlyTheirFiguresAreLost(jvm, true, "throws java.lang.AssertionError");
  }

  private static void assertOnlyTheirFiguresAreLost(Jvm jvm, boolean throwing, String cause) {
    jvm.expectDegraded("Declined.getMessage");
    Host host = jvm.launch().attachLate().start();
    Case code = host.create(HostileCode.class, throwing);
    code.call("queue", "backlog");
    code.call("threads", "clerks");
    host.attachIfAbsent();
    code.call("forkJoinPool");
    assertThat(code.call("exception", "declining")).isEqualTo("the worker went on");
    host.create(PlainTasks.class, "bystander").call("run", 100);

    Ledger.allCompleted(100).awaitIn(host, "bystander");
    host.awaitTicks("bystander", 2);
    Json backlog = host.pool("backlog");
    assertThat(backlog.isNull("queue.size")).as("%s", backlog).isTrue();
    assertThat(backlog.count("threads.active")).isEqualTo(1);
    assertThat(host.pool("clerks").list("workers"))
        .map(worker -> worker.text("state"))
        .containsExactly("WAITING");
    assertThat(host.get("/failures").only("failures", "pool", "declining").count("count"))
        .isEqualTo(1);
    assertThat(host.text("/metrics")).contains("backlog");
    assertThat(host.text("/")).contains("backlog");
    assertThat(host.get("/report").texts("agent.degraded"))
        .anySatisfy(sentence -> assertThat(sentence).contains("Backlog.size", cause))
        .anySatisfy(sentence -> assertThat(sentence).contains("Splitter.getPoolSize", cause));

    code.call("release");
    host.awaitPool("backlog", pool -> assertThat(pool.count("queue.size")).isEqualTo(3));
    host.await(
        "/stats",
        stats ->
            assertThat(stats.texts("agent.degraded"))
                .allMatch(sentence -> sentence.contains("Declined")));
  }
}
