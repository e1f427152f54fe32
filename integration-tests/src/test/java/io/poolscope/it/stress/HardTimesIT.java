package io.poolscope.it.stress;

import static org.assertj.core.api.Assertions.assertThat;

import demo.stress.Exhaustion;
import io.poolscope.it.harness.Case;
import io.poolscope.it.harness.Eventually;
import io.poolscope.it.harness.Host;
import io.poolscope.it.harness.Json;
import io.poolscope.it.harness.Jvm;
import io.poolscope.it.harness.Ledger;
import io.poolscope.it.harness.OnBuildJdk;
import io.poolscope.it.harness.OnEveryJdk;
import io.poolscope.it.harness.Required;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Instant;
import java.util.Optional;
import java.util.stream.Stream;

class HardTimesIT {
  @OnEveryJdk
  void goesOnAfterATaskRunsOutOfStackOrHeap(Jvm jvm) {
    Host host = jvm.launch().flags("-Xmx64m").start();
    Case tasks = host.create(Exhaustion.class, "greedy");
    assertThat(tasks.call("overflowStack")).isEqualTo("java.lang.StackOverflowError");
    assertThat(tasks.call("fillHeap")).isEqualTo("java.lang.OutOfMemoryError");
    tasks.call("work", 10, 1);

    new Ledger(12, 12, 2, 0, 0).awaitIn(host, "greedy");
    assertThat(host.get("/failures").list("failures"))
        .extracting(group -> group.text("exception"))
        .containsExactlyInAnyOrder("java.lang.StackOverflowError", "java.lang.OutOfMemoryError");
    host.assertQuiet("greedy");
  }

  @OnBuildJdk
  void aStepOfTheWallClockChangesNoFigure(Jvm jvm) throws IOException {
    Path offset = jvm.folder().resolve("offset");
    step(offset, "+0");
    Host host =
        jvm.launch()
            .environment("LD_PRELOAD", libfaketime().toString())
            .environment("FAKETIME_TIMESTAMP_FILE", offset.toString())
            .environment("FAKETIME_CACHE_DURATION", "1")
            .environment("FAKETIME_DONT_FAKE_MONOTONIC", "1")
            .environment("FAKETIME_FORCE_MONOTONIC_FIX", "0")
            .start();
    Case tasks = host.create(Exhaustion.class, "steady");
    tasks.call("work", 20, 5);
    for (int days : new int[] {2, -2}) {
      step(offset, "%+dd".formatted(days));
      Eventually.holds(
          () ->
              assertThat(
                      Math.round(
                          (tasks.count("wallClock") - Instant.now().toEpochMilli()) / 86_400_000.0))
                  .isEqualTo(days));
      tasks.call("work", 20, 5);
      host.awaitTicks("steady", 2);
    }

    Json pool = Ledger.allCompleted(60).awaitIn(host, "steady");
    assertThat(pool.count("runTime.samples")).isEqualTo(60);
    assertThat(pool.number("runTime.maxMillis")).isBetween(5.0, 60_000.0);
    assertThat(pool.number("queueWait.maxMillis")).isBetween(5.0, 60_000.0);
    assertThat(pool.number("perSecond.completed")).isBetween(0.0, 60.0);
    host.assertQuiet("steady");
  }

  /** In one move, so that the host never reads half a file. */
  private static void step(Path offset, String to) throws IOException {
    Files.move(
        Files.writeString(offset.resolveSibling("next"), to + "\n"),
        offset,
        StandardCopyOption.ATOMIC_MOVE);
  }

  private static Path libfaketime() {
    Optional<Path> found =
        Stream.of("x86_64-linux-gnu", "aarch64-linux-gnu")
            .map(arch -> Path.of("/usr/lib", arch, "faketime/libfaketimeMT.so.1"))
            .filter(Files::exists)
            .findFirst();
    Required.that(found.isPresent(), "libfaketime is not installed");
    return found.orElseThrow();
  }
}
