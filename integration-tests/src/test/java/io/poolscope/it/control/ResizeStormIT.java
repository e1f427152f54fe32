package io.poolscope.it.control;

import static org.assertj.core.api.Assertions.assertThat;

import demo.control.Line;
import demo.control.ResizeStorm;
import io.poolscope.it.harness.Case;
import io.poolscope.it.harness.FullSpeed;
import io.poolscope.it.harness.Host;
import io.poolscope.it.harness.Jvm;
import io.poolscope.it.harness.Launch;
import io.poolscope.it.harness.OnJdk;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;

/** A queue stays a correct queue however often it is resized under load. */
class ResizeStormIT {
  private static final int RESIZES = 10_000;

  // One JDK from before the queues and their locks were rewritten, and one from after.
  @OnJdk({8, 17})
  @Tag("soak")
  void tenThousandResizesOfEachQueueLoseNothing(Jvm jvm) {
    assertWhole(jvm, jvm.launch().optimizing(FullSpeed.G1));
  }

  @OnJdk(21)
  void norDoTheyUnderZgc(Jvm jvm) {
    assertWhole(jvm, jvm.launch().optimizing(FullSpeed.ZGC));
  }

  private static void assertWhole(Jvm jvm, Launch launch) {
    launch.option("log", "warn").option("port", "off");
    if (jvm.jdk().release() > 8) {
      launch.flags("--add-opens=java.base/java.util.concurrent=ALL-UNNAMED");
    }
    // On a busy machine each resize waits for several time slices.
    Host host = launch.longLived().start();

    Stream.of(Line.LINKED, Line.DEQUE, Line.ARRAY)
        .map(
            line ->
                CompletableFuture.runAsync(() -> storm(host, line), job -> new Thread(job).start()))
        .toList()
        .forEach(CompletableFuture::join);

    // The storm does fill its queues, and that is an incident.
    assertThat(host.process().stderr().lines())
        .filteredOn(line -> line.contains("[poolscope]"))
        .allMatch(line -> line.contains("[poolscope] incident"));
  }

  private static void storm(Host host, Line line) {
    Case storm = host.create(ResizeStorm.class, "storm" + line, line);

    assertThat(storm.call("run", RESIZES, 42L))
        .as("%s", line)
        .isEqualTo("lost=0 duplicated=0 overfull=0");
    assertThat(storm.count("tasks")).as("tasks of %s", line).isGreaterThan(RESIZES);
    assertThat(storm.count("waited")).as("shrinks of %s that waited", line).isPositive();
  }
}
