package io.poolscope.it.control;

import static io.poolscope.it.control.Patches.assertRefused;
import static io.poolscope.it.control.Patches.changesOf;
import static io.poolscope.it.control.Patches.patch;
import static io.poolscope.it.control.Patches.revert;
import static io.poolscope.it.control.Patches.send;
import static io.poolscope.it.control.Patches.tunable;
import static org.assertj.core.api.Assertions.assertThat;

import demo.control.FinalWrite;
import demo.control.Line;
import io.poolscope.it.harness.Case;
import io.poolscope.it.harness.Host;
import io.poolscope.it.harness.Json;
import io.poolscope.it.harness.Jvm;
import io.poolscope.it.harness.OnJdk;
import java.io.IOException;
import java.util.List;

/** From JDK 26, reflection sets no final field in a package that was opened at run time. */
class FinalFieldsIT {
  @OnJdk(25)
  void changesWorkWhereReflectionSetsNoFinalField(Jvm jvm) throws IOException {
    Host host =
        jvm.launch()
            .flags("--patch-module=java.base=" + StrictReflection.writeFor(jvm))
            .flags("--add-opens=java.base/java.util.concurrent=ALL-UNNAMED")
            .start();
    assertThat(host.create(FinalWrite.class).call("isRefused")).isEqualTo("true");

    for (Line line : List.of(Line.LINKED, Line.DEQUE, Line.ARRAY)) {
      String name = "strict" + line;
      Case pool = tunable(host, name, 2, line);
      pool.call("holdWorkers");
      pool.call("queueSlowTasks", 2);

      Json change = patch(host, name, "'core':4,'max':4,'queueCapacity':10,'force':true");

      assertThat(pool.call("workerTraits", 4)).isEqualTo("[main daemon=false loader=true]");
      pool.call("release");
      host.awaitPool(name, row -> assertThat(row.count("queue.size")).isZero());
      assertThat(pool.count("room")).isEqualTo(10);
      assertThat(revert(host, change).statusCode()).isEqualTo(200);
      assertThat(pool.count("room")).isEqualTo(100);
    }
  }

  @OnJdk(25)
  void aDryRunAlreadyRefusesAQueueWhereFinalFieldsMustNotChange(Jvm jvm) {
    // The first flag lets an older JVM start with the second.
    Host host =
        jvm.launch()
            .flags("-XX:+IgnoreUnrecognizedVMOptions", "--illegal-final-field-mutation=deny")
            .start();
    Case pool = tunable(host, "denied", 2, Line.LINKED);

    for (boolean dryRun : List.of(true, false)) {
      assertRefused(
          send(host, "denied", "'max':4,'queueCapacity':5,'dryRun':" + dryRun),
          409,
          "--enable-final-field-mutation=ALL-UNNAMED");
    }

    assertThat(changesOf(host, "denied")).isEmpty();
    patch(host, "denied", "'max':3");
    assertThat(pool.call("sizes")).isEqualTo("2/3");
  }
}
