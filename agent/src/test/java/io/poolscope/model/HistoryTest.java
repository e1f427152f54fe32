package io.poolscope.model;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class HistoryTest {
  @Test
  void keepsTheLastFifteenMinutesAndLeavesEarlierViewsAlone() {
    History early = History.empty().plus(point(0));
    History history = early;
    for (int second = 1; second < 2000; second++) {
      history = history.plus(point(second));
    }
    assertThat(history).hasSize(900);
    assertThat(history.get(0).queued).isEqualTo(1100);
    assertThat(history.last(2)).extracting(point -> point.queued).containsExactly(1998, 1999);
    assertThat(early.plus(point(-1))).extracting(point -> point.queued).containsExactly(0, -1);
  }

  private static HistoryPoint point(int queued) {
    return new HistoryPoint(0, 0, 0, 0, 0, queued, 0, 0, 0, 0);
  }
}
