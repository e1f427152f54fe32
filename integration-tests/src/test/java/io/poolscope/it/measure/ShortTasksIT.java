package io.poolscope.it.measure;

import static io.poolscope.it.harness.Mode.ATTACH;
import static io.poolscope.it.harness.Mode.PREMAIN;
import static org.assertj.core.api.Assertions.assertThat;

import demo.doctor.ImpatientCallers;
import demo.threads.WholeJvm;
import io.poolscope.it.harness.Host;
import io.poolscope.it.harness.Json;
import io.poolscope.it.harness.Jvm;
import io.poolscope.it.harness.Ledger;
import io.poolscope.it.harness.OnBuildJdk;
import io.poolscope.it.harness.OnEveryJdk;
import java.util.List;

/** Figures that a look once a second, or a count of runs, would get wrong. */
class ShortTasksIT {
  @OnBuildJdk(modes = {PREMAIN, ATTACH})
  void aLoadOnEachFullSecondShowsItsMeanAndIsSampled(Jvm jvm) {
    Host host = jvm.launch().start();
    host.create(WholeJvm.class).call("eachSecond", "pulse");

    host.awaitPool(
        "pulse",
        pool -> {
          List<Json> active = pool.list("history.active");
          assertThat(active).hasSizeGreaterThan(6);
          assertThat(active.subList(active.size() - 5, active.size()))
              .allSatisfy(point -> assertThat(point.node().asDouble()).isBetween(1.4, 1.9));
          assertThat(pool.list("time").get(0).text("cause")).isEqualTo("sleep");
        });
  }

  @OnEveryJdk(modes = {PREMAIN, ATTACH})
  void aFutureThatIsDoneBeforeItStartsIsRemovedAndNotTimed(Jvm jvm) {
    Host host = jvm.launch().libraries("guava", "failureaccess").start();
    for (boolean byGuava : List.of(false, true)) {
      String name = byGuava ? "guava" : "stages";
      host.create(ImpatientCallers.class, name).call("cancelWhileQueued", byGuava);

      Json quotes =
          new Ledger(101, 6, 0, 0, 95)
              .awaitIn(host, name)
              .only("taskTypes", "name", "ImpatientCallers.quote");
      assertThat(Ledger.of(quotes)).isEqualTo(new Ledger(100, 5, 0, 0, 95));
      assertThat(quotes.number("runTime.p50Millis")).isGreaterThan(95);
    }
  }
}
