package io.poolscope.output.incident;

import static org.assertj.core.api.Assertions.assertThat;

import io.poolscope.diagnose.FakeJvm;
import io.poolscope.diagnose.FakePool;
import io.poolscope.model.Finding;
import io.poolscope.model.HistoryExcerpt;
import java.util.List;
import org.junit.jupiter.api.Test;

class PeakHistoriesTest {
  private final FakeJvm jvm = new FakeJvm();
  private final FakePool pool = jvm.pool("orders", 4);
  private final PeakHistories histories = new PeakHistories();

  private void pass(int seconds, int arrivals) {
    pool.arrivals = arrivals;
    for (int passed = 0; passed < seconds; passed += 10) {
      jvm.pass(10);
      histories.follow(jvm.diagnosis.findings(true), jvm.snapshot);
    }
  }

  @Test
  void theMinutesAroundAPeakOutliveTheRowsHistory() {
    pass(200, 1);
    pass(30, 100);
    pass(1000, 1);

    Finding incident =
        jvm.diagnosis.findings(true).stream().filter(Finding::isIncident).findFirst().orElseThrow();
    assertThat(histories.excerpts()).hasSize(1);
    HistoryExcerpt kept = histories.excerpts().get(0);
    assertThat(kept.points).hasSize(2 * PeakHistories.SECONDS_EACH_SIDE);
    int secondsAfterPeak = (int) ((kept.untilMillis - incident.peak.timeMillis) / 1000);
    assertThat(kept.points.get(kept.points.size() - 1 - secondsAfterPeak).queued)
        .isEqualTo(kept.points.stream().mapToInt(point -> point.queued).max().orElseThrow())
        .isPositive();
    assertThat(jvm.snapshot.pool("orders").history).allMatch(point -> point.queued == 0);
  }

  @Test
  void theOldestMakeRoom() {
    for (int incident = 0; incident < PeakHistories.MAX_KEPT + 2; incident++) {
      pass(20, 100);
      pass(280, 1);
    }

    List<HistoryExcerpt> kept = histories.excerpts();
    assertThat(kept).hasSize(PeakHistories.MAX_KEPT);
    assertThat(jvm.snapshot.timeMillis - kept.get(kept.size() - 1).untilMillis).isLessThan(300_000);
  }
}
