package io.poolscope.it.harm;

import static io.poolscope.it.harness.Mode.ATTACH;
import static io.poolscope.it.harness.Mode.PREMAIN;
import static org.assertj.core.api.Assertions.assertThat;

import demo.Heap;
import demo.harm.Container;
import demo.harm.DroppedExecutor;
import demo.harm.OwnObjects;
import demo.harm.PoolChurn;
import io.poolscope.it.harness.Case;
import io.poolscope.it.harness.Eventually;
import io.poolscope.it.harness.Host;
import io.poolscope.it.harness.Json;
import io.poolscope.it.harness.Jvm;
import io.poolscope.it.harness.Ledger;
import io.poolscope.it.harness.OnEveryJdk;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Tag;

/** The application keeps its own objects, and the agent keeps none of them. */
class ObjectsIT {
  @OnEveryJdk
  void theApplicationSeesItsOwnTasksQueueAndHandler(Jvm jvm) {
    Host host = jvm.launch().shared();

    assertThat(host.create(OwnObjects.class, "own").call("run"))
        .isEqualTo(
            "before 0, head 1, removed true, own queue true, own handler true, after 0, unrun 1, unrun 3, rejected 4");

    new Ledger(5, 1, 0, 1, 3).awaitIn(host, "own");
  }

  @OnEveryJdk
  void anUnreachableSingleThreadExecutorStillShutsItselfDown(Jvm jvm) {
    Host host = jvm.launch().shared();
    Case executor = host.create(DroppedExecutor.class, "dropped");
    host.awaitTicks("dropped", 1);

    Eventually.holds(() -> assertThat(executor.call("dropAndSeeIfWorkerLives")).isEqualTo("false"));
  }

  @OnEveryJdk(modes = {PREMAIN, ATTACH})
  void anUndeployedApplicationsLoaderIsCollectedAndItsFindingsStay(Jvm jvm) {
    Host host = jvm.launch().start();
    Case container = host.create(Container.class);
    for (String pool : List.of("webapp", "container")) {
      new Ledger(40, 40, 20, 0, 0).awaitIn(host, pool);
      host.awaitAlarm("threadlocal-leak", pool);
    }

    container.call("undeploy");

    Eventually.holds(() -> assertThat(container.call("loaderLives")).isEqualTo("false"));
    assertThat(host.awaitAlarm("swallowed-exception", "container").text("summary"))
        .contains("OutOfStock");
    assertThat(host.get("/leaks").only("leaks", "pool", "container").text("threadLocal"))
        .isEqualTo("demo.harm.WebApp.USER");
  }

  @OnEveryJdk
  @Tag("soak")
  void twoHundredThousandShortLivedPoolsFitInASmallHeap(Jvm jvm) {
    jvm.expectDegraded("summed under ~other");
    Host host = jvm.launch().flags("-Xmx64m", "-XX:+ExitOnOutOfMemoryError").start();
    Case churn = host.create(PoolChurn.class);

    Map<String, Long> half = awaitCompleted(host, churn.count("churn", 100_000));
    Map<String, Long> all = awaitCompleted(host, churn.count("churn", 100_000));

    assertThat(all).containsKey("~other");
    assertThat(all.size()).as("rows").isLessThan(1500);
    half.forEach(
        (row, completed) ->
            assertThat(all.getOrDefault(row, completed)).as(row).isGreaterThanOrEqualTo(completed));
    assertThat(host.create(Heap.class).count("collect")).as("bytes in use").isLessThan(32L << 20);
  }

  private static Map<String, Long> awaitCompleted(Host host, long tasks) {
    return completedByRow(
        host.await(
            "/stats",
            stats ->
                assertThat(completedByRow(stats).values().stream().mapToLong(Long::longValue).sum())
                    .isEqualTo(tasks)));
  }

  private static Map<String, Long> completedByRow(Json stats) {
    return stats.list("pools").stream()
        .collect(
            Collectors.toMap(pool -> pool.text("name"), pool -> pool.count("tasks.completed")));
  }
}
