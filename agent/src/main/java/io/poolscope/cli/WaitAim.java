package io.poolscope.cli;

import java.time.Duration;
import picocli.CommandLine.Option;

/** The --wait-p95 option. Add it with picocli's Mixin. */
final class WaitAim {
  @Option(
      names = "--wait-p95",
      paramLabel = "DURATION",
      converter = Durations.class,
      description = "95%% of the tasks should wait no longer than this; 100ms by default.")
  Duration wait = Duration.ofMillis(100);

  long millis() {
    if (wait.toMillis() < 1) {
      throw CommandRefused.wrongUsage(
          "--wait-p95 must be at least 1ms: no pool starts a task in no time.");
    }
    return wait.toMillis();
  }
}
