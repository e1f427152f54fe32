package io.poolscope.it.stress;

import static org.assertj.core.api.Assertions.assertThat;

import demo.stress.RandomPlay;
import demo.stress.SmallPool;
import io.poolscope.it.harness.Case;
import io.poolscope.it.harness.Host;
import io.poolscope.it.harness.Json;
import io.poolscope.it.harness.Jvm;
import io.poolscope.it.harness.Ledger;
import io.poolscope.it.harness.OnEveryJdk;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;

class RandomPlayIT {
  private static final int SEEDS = 8;

  @OnEveryJdk
  void resultsAreTheSameAndCountsAreThePrograms(Jvm jvm) {
    Host bare = jvm.launch().withoutAgent().start();
    Host watched = jvm.launch().start();
    Map<String, Ledger> expected = new LinkedHashMap<>();
    for (SmallPool kind : SmallPool.values()) {
      for (long seed = 1; seed <= SEEDS; seed++) {
        String name = kind + "-" + seed + "-play";
        Case play = watched.create(RandomPlay.class, name, kind, seed);
        assertThat(play.call("play"))
            .as(name)
            .isEqualTo(bare.create(RandomPlay.class, name, kind, seed).call("play"));
        long[] own =
            Arrays.stream(play.call("counts").split(" ")).mapToLong(Long::parseLong).toArray();
        expected.put(name, new Ledger(own[0], own[1], own[2], own[3], own[0] - own[1] - own[3]));
      }
    }
    expected.forEach(
        (name, ledger) -> {
          Json pool = ledger.awaitIn(watched, name);
          assertThat(pool.count("tasks.unaccounted")).as(name).isZero();
          assertThat(pool.text("state")).as(name).isEqualTo("TERMINATED");
          assertThat(pool.list("taskTypes"))
              .as(name)
              .allSatisfy(
                  type -> {
                    Ledger counts = Ledger.of(type);
                    assertThat(counts.submitted())
                        .isEqualTo(counts.completed() + counts.rejected() + counts.removed());
                  });
        });
  }
}
