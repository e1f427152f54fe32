package io.poolscope.it.harm;

import static io.poolscope.it.harness.Mode.ATTACH;
import static io.poolscope.it.harness.Mode.PREMAIN;
import static org.assertj.core.api.Assertions.assertThat;

import demo.Heap;
import demo.attach.StuckPool;
import demo.failures.FailedCharge;
import demo.harm.LateSettings;
import io.poolscope.it.harness.Case;
import io.poolscope.it.harness.Host;
import io.poolscope.it.harness.Jvm;
import io.poolscope.it.harness.Launch;
import io.poolscope.it.harness.OnEveryJdk;
import io.poolscope.it.harness.Required;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;

/** The agent is not the first to make the JDK read a setting that main may still set. */
class OwnSettingsIT {
  private static final String ALL_IN_EFFECT = "ipv6=false ttl=7 tls13=false zone=Asia/Tokyo";

  @OnEveryJdk(modes = {PREMAIN, ATTACH})
  void withNoPortTheyHoldHoweverLateTheyAreSet(Jvm jvm) throws IOException {
    Files.writeString(jvm.folder().resolve("pools.yaml"), "names: {task-fields: {Job: kind}}\n");
    Host host =
        launch(jvm)
            .option("port", "off")
            .option("config", jvm.folder().resolve("pools.yaml"))
            .start();
    host.create(StuckPool.class, "stuck");
    host.create(FailedCharge.class, "charges", false)
        .call("swallow", FailedCharge.Swallowing.SUBMIT);
    host.create(Heap.class).call("collect");
    host.process().awaitStderr("swallowed exception");

    Case settings = host.create(LateSettings.class);
    settings.call("set");
    assertThat(settings.call("inEffect")).isEqualTo(ALL_IN_EFFECT);
  }

  @OnEveryJdk
  void withAPortAndRequestsTheyHoldIfSetInTheFirstSecond(Jvm jvm) throws IOException {
    jvm.expectDegraded("cannot be fetched");
    try (ServerSocket silent = new ServerSocket(0, 50, InetAddress.getLoopbackAddress())) {
      Launch launch =
          launch(jvm)
              .option("config", "https://127.0.0.1:" + silent.getLocalPort() + "/pools.yaml")
              .program(LateSettings.class, 700)
              .readyWhen("^ready ");
      Host host = launch.start();
      while (host.process().stdout().contains("too late")) {
        host.exit();
        host = launch.start();
      }
      assertThat(host.exit().succeeded().stdout()).contains(ALL_IN_EFFECT);
    }
  }

  private static Launch launch(Jvm jvm) {
    Required.that(LateSettings.hasIpv6(), "This machine has no IPv6 loopback address");
    return jvm.jdk().release() == 8
        ? jvm.launch()
        : jvm.launch().flags("--add-opens=java.base/sun.net=ALL-UNNAMED");
  }
}
