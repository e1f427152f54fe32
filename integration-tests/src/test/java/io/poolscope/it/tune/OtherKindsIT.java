package io.poolscope.it.tune;

import static org.assertj.core.api.Assertions.assertThat;

import demo.kinds.JBossPool;
import demo.kinds.JettyPool;
import io.poolscope.it.harness.Exit;
import io.poolscope.it.harness.Host;
import io.poolscope.it.harness.Json;
import io.poolscope.it.harness.Jvm;
import io.poolscope.it.harness.Libraries;
import io.poolscope.it.harness.OnBuildJdk;
import org.junit.jupiter.api.Tag;

/** Advice and tuning for the pools that end their threads only when they are idle. */
@Tag("soak")
class OtherKindsIT {
  @OnBuildJdk
  void jetty(Jvm jvm) {
    adviseAndTune(
        jvm,
        jvm.launch().libraries("jetty-util-12", "slf4j-api").longLived().start(),
        JettyPool.class);
  }

  @OnBuildJdk
  void jbossThreads(Jvm jvm) {
    adviseAndTune(
        jvm,
        jvm.launch().libraries(Libraries.jbossThreads("-3.5")).longLived().start(),
        JBossPool.class);
  }

  private static void adviseAndTune(Jvm jvm, Host host, Class<?> kind) {
    host.create(kind, "web", 4, 10_000).call("serve", 22, 200);

    Json advice =
        host.await(
            "/pools/web/advice?waitP95Millis=500",
            now -> assertThat(now.isNull("recommended")).isFalse());
    assertThat(advice.count("recommended.max"))
        .isBetween(5L, 7L)
        .isBetween(advice.count("range.from"), advice.count("range.to"));

    Exit unforced = jvm.poolscope("tune", host.pid(), "web", "--max-threads", 16);
    assertThat(unforced.status()).isEqualTo(3);
    assertThat(unforced.stderr()).contains("only when they are idle", "force");
    Exit tuned =
        jvm.poolscope(
                "tune", host.pid(), "web", "--max-threads", 16, "--wait-p95", "500ms", "--force")
            .succeeded();
    assertThat(host.pool("web").count("settings.max")).as(tuned.stdout()).isBetween(5L, 8L);
  }
}
