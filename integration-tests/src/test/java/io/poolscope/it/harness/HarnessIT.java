package io.poolscope.it.harness;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import demo.load.PlainTasks;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** The harness must not let a broken case pass for a healthy one. */
class HarnessIT {
  @OnEveryJdk
  void runsCasesAndReturnsTheirResults(Jvm jvm) {
    Host host = jvm.launch().withoutAgent().start();

    assertThat(host.create(PlainTasks.class, "plain").count("run", 100)).isEqualTo(100);
    assertThat(host.exit().status()).isZero();
  }

  @OnBuildJdk
  void failsWhenACaseThrows(Jvm jvm) {
    Case tasks = jvm.launch().withoutAgent().shared().create(PlainTasks.class, "plain");

    assertThatThrownBy(() -> tasks.call("run", "many"))
        .hasMessageContaining("NumberFormatException");
  }

  @OnBuildJdk
  void killsAChildAtItsDeadline(Jvm jvm) {
    List<String> command = jvm.launch().withoutAgent().command();
    try (Child child = new Child(command, Map.of(), jvm.folder(), Duration.ofMillis(100))) {
      assertThatThrownBy(() -> child.awaitStdout("never")).hasMessageContaining("never");
      assertThatThrownBy(child::awaitExit).hasMessageContaining("killed at its deadline");
    }
  }

  @Test
  void takesNoMissingFigureForZero() {
    Json pool = Json.parse("{\"tasks\": {\"failed\": null}}");

    assertThatThrownBy(() -> pool.count("tasks.failed")).isInstanceOf(AssertionError.class);
    assertThatThrownBy(() -> pool.count("tasks.lost")).isInstanceOf(AssertionError.class);
  }
}
