package io.poolscope.it.harness;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Thread dumps as kill -3 leaves them on a JVM's stdout. */
public final class QuitDumps {
  private QuitDumps() {}

  /** What the doctor makes of three, a good five seconds apart by the agent's clock. */
  public static Findings judgeThree(Jvm jvm, Host host) {
    return new Findings(jvm.poolscope("doctor", takeThree(jvm, host), "--json").json());
  }

  /** Returns a file with all of the JVM's stdout. */
  private static Path takeThree(Jvm jvm, Host host) {
    for (int dumps = 1; dumps <= 3; dumps++) {
      if (dumps > 1) {
        long due = host.get("/stats").count("agent.observedMillis") + 5000;
        host.await(
            "/stats", stats -> assertThat(stats.count("agent.observedMillis")).isGreaterThan(due));
      }
      jvm.run(List.of("sh", "-c", "kill -3 " + host.pid())).succeeded();
      long expected = dumps;
      Eventually.holds(
          () ->
              assertThat(
                      host.process()
                          .stdout()
                          .lines()
                          // The JVM reports deadlocks between the threads and this.
                          .filter(line -> line.equals("Heap"))
                          .count())
                  .isEqualTo(expected));
    }
    try {
      return Files.writeString(jvm.folder().resolve("stdout.log"), host.process().stdout());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
