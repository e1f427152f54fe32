package io.poolscope.it.stress;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import demo.attach.Introspection;
import demo.stress.SteadyLoad;
import io.poolscope.it.harness.Case;
import io.poolscope.it.harness.Eventually;
import io.poolscope.it.harness.Host;
import io.poolscope.it.harness.Json;
import io.poolscope.it.harness.Jvm;
import io.poolscope.it.harness.OnBuildJdk;
import java.net.ConnectException;
import java.net.Socket;
import java.net.URI;
import java.util.List;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;

@Order(1) // It takes long, so it starts first.
class AttachCyclesIT {
  private static final int CYCLES = 50;

  @OnBuildJdk
  @Tag("soak")
  void fiftyCyclesUnderLoadLeaveNothingBehind(Jvm jvm) throws Exception {
    Host host = jvm.launch().withoutAgent().longLived().start();
    Case load = host.create(SteadyLoad.class, "steady");
    Case inside = host.create(Introspection.class);
    String threads = inside.call("threadsOtherThan", "steady");
    String pid = Long.toString(host.pid());

    try (Commands commands = new Commands()) {
      for (int cycle = 0; cycle < CYCLES; cycle++) {
        URI url = URI.create(commands.run("attach", pid, "port=0").succeeded().stdout().strip());
        Json stats = Json.parse(commands.run("stats", pid, "--json").succeeded().stdout());
        assertThat(stats.count("agent.hookErrors")).isZero();
        assertThat(stats.where("pools", "name", "steady")).hasSize(1);
        commands.run("detach", pid).succeeded();
        if (cycle == CYCLES - 1) {
          assertThatThrownBy(() -> new Socket(url.getHost(), url.getPort()).close())
              .isInstanceOf(ConnectException.class);
        }
      }
    }

    Eventually.holds(
        () -> assertThat(inside.call("threadsOtherThan", "steady")).isEqualTo(threads));
    assertThat(load.count("mbeansOf", "io.poolscope")).isZero();
    List<?> liveObjects = List.of(jvm.jdk().home().resolve("bin/jcmd"), pid, "GC.class_histogram");
    Eventually.holds(
        () ->
            assertThat(jvm.run(liveObjects).succeeded().stdout())
                .contains("demo.stress.SteadyLoad")
                .doesNotContain("io.poolscope.launch.PrivateLoader"));
    assertThat(load.count("submitted")).isGreaterThan(CYCLES);
    assertThat(load.count("stop")).isZero();
  }
}
