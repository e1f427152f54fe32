package io.poolscope.it.kinds;

import static io.poolscope.it.harness.Mode.ATTACH;
import static io.poolscope.it.harness.Mode.PREMAIN;
import static org.assertj.core.api.Assertions.assertThat;

import demo.kinds.Client;
import demo.kinds.JettyPool;
import demo.kinds.JettyServer;
import io.poolscope.it.harness.Case;
import io.poolscope.it.harness.Host;
import io.poolscope.it.harness.Json;
import io.poolscope.it.harness.Jvm;
import io.poolscope.it.harness.Launch;
import io.poolscope.it.harness.Ledger;
import io.poolscope.it.harness.OnBuildJdk;
import io.poolscope.it.harness.OnEveryJdk;
import java.net.http.HttpResponse;
import org.junit.jupiter.api.Tag;

class JettyIT {
  private static Launch jetty9(Jvm jvm) {
    return jvm.launch()
        .libraries("jetty-server", "jetty-http", "jetty-io", "jetty-util", "javax.servlet-api");
  }

  private static Launch jetty12(Jvm jvm) {
    return jvm.launch()
        .libraries("jetty-server-12", "jetty-http-12", "jetty-io-12", "jetty-util-12", "slf4j-api");
  }

  @Tag("soak")
  @OnBuildJdk
  void aServerThatOutlivesMainIsHealthyAndItsOwnTasksAreNoMixedWorkload(Jvm jvm) throws Exception {
    Host host = jetty9(jvm).program(JettyServer.class).longLived().start();
    Client client =
        new Client(Integer.parseInt(host.process().awaitStdout("port ([0-9]+)").group(1)), 404);
    client.send(1);
    host.awaitTicks("web", 12);
    assertThat(host.get("/findings?all=true").list("findings")).isEmpty();

    client.start(90);
    try {
      host.awaitAlarm("backlog", "web");
      host.awaitTicks("web", 10);
      assertThat(host.get("/findings?all=true").list("findings"))
          .extracting(finding -> finding.text("rule"))
          .doesNotContain("mixed-workload");
    } finally {
      client.stop();
    }
  }

  @OnEveryJdk
  void countsInJetty9(Jvm jvm) {
    counts(jetty9(jvm));
  }

  @OnBuildJdk(modes = ATTACH)
  void countsInTheFirstJetty12(Jvm jvm) {
    counts(jvm.launch().libraries("jetty-util-12.0", "slf4j-api"));
  }

  @OnBuildJdk
  void countsInJetty12(Jvm jvm) {
    counts(jetty12(jvm));
  }

  private static void counts(Launch launch) {
    Host host = launch.attachLate().start();
    Case wide = host.create(JettyPool.class, "wide", 4, 10_000);
    Case full = host.create(JettyPool.class, "full", 1, 5);
    host.attachIfAbsent();

    wide.call("run", 5000);
    Json pool = Ledger.allCompleted(5000).awaitIn(host, "wide");
    assertThat(pool.text("kind")).isEqualTo("jetty");
    assertThat(pool.count("settings.queueCapacity")).isEqualTo(10_000);
    assertThat(pool.isNull("settings.rejection")).isTrue();
    assertThat(pool.only("taskTypes", "name", "Invoice").count("queueWait.samples")).isPositive();

    full.call("hold", 1);
    assertThat(full.count("offer", 8)).isEqualTo(3);
    pool = new Ledger(9, 0, 0, 3, 0).awaitIn(host, "full");
    assertThat(pool.count("queue.size")).isEqualTo(5);
    assertThat(pool.count("threads.active")).isEqualTo(1);
    full.call("release");
    full.call("fail");
    new Ledger(10, 7, 1, 3, 0).awaitIn(host, "full");
    full.call("stop");
    host.awaitPool("full", now -> assertThat(now.text("state")).isEqualTo("TERMINATED"));
    assertThat(host.get("/stats").texts("agent.degraded")).isEmpty();
  }

  @OnBuildJdk(modes = {PREMAIN, ATTACH})
  @Tag("soak")
  void followsAndResizesAJetty9Server(Jvm jvm) throws Exception {
    serves(jetty9(jvm));
  }

  @OnBuildJdk(modes = {PREMAIN, ATTACH})
  @Tag("soak")
  void followsAndResizesAJetty12Server(Jvm jvm) throws Exception {
    serves(jetty12(jvm));
  }

  private static void serves(Launch launch) throws Exception {
    Host host = launch.attachLate().start();
    Case server = host.create(JettyServer.class, "web");
    Client client = new Client((int) server.count("port"), 404);
    client.send(5);
    server.call("hang");
    host.attachIfAbsent();

    // The request is at work. The acceptor, the selector and the reserved threads are not.
    Json pool = host.awaitPool("web", now -> assertThat(now.count("threads.active")).isEqualTo(1));
    assertThat(pool.count("threads.ceiling")).isEqualTo(18);
    server.call("release");
    for (int i = 0; i < 100; i++) {
      // A job that is still at work would serve its connection's next request too.
      host.awaitPool("web", now -> assertThat(now.count("threads.active")).isZero());
      client.send(1);
    }
    host.awaitPool(
        "web",
        now -> {
          assertThat(now.count("threads.active")).isZero();
          assertThat(now.count("tasks.completed")).isGreaterThanOrEqualTo(50);
          assertThat(now.count("tasks.unaccounted")).isZero();
        });
    host.assertQuiet("web");

    server.call("leakUsers");
    client.start(6);
    try {
      assertThat(host.awaitAlarm("threadlocal-leak", "web").toString())
          .contains("JettyServer.serve");
      for (int size : new int[] {30, 8}) {
        host.patch(
            "/pools/web",
            "{\"core\": %d, \"max\": %d, \"keepAliveMillis\": 100}".formatted(size, size));
        client.await(60);
        host.awaitPool("web", now -> assertThat(now.count("settings.max")).isEqualTo(size));
        assertThat(host.pool("web").count("threads.largest")).isEqualTo(30);
      }
      HttpResponse<String> tooFew =
          host.requestWithToken("PATCH", "/pools/web", "{\"core\": 2, \"max\": 2}");
      assertThat(tooFew.statusCode()).isEqualTo(409);
      assertThat(tooFew.body()).contains("selectors");
    } finally {
      assertThat(client.stop()).as("failed requests").isZero();
    }
  }
}
