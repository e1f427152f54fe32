package io.poolscope.model;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class WaitingTasksTest {
  /** A queue that has had this length for 30 s, while so many tasks a second passed through. */
  private static WaitingTasks of(int queued, int perSecond) {
    History history = History.empty();
    for (int second = 0; second <= 30; second++) {
      history = history.plus(new HistoryPoint(perSecond, perSecond, 0, 0, 0, queued, 8, 8, 0, 0));
    }
    return WaitingTasks.of(
        PoolKinds.THREAD_POOL,
        new QueueState("LinkedBlockingQueue", queued, queued, 0, queued, null),
        List.of(),
        history);
  }

  @Test
  void aQueueThatDoesNotMoveIsAsOldAsItHasBeenWatched() {
    assertThat(of(23, 0))
        .returns(30, WaitingTasks::oldestSeconds)
        .returns(23, tasks -> tasks.aged(30))
        .returns(true, tasks -> tasks.stalled);
  }

  @Test
  void aQueueThatMovesIsNoOlderThanItsTurnover() {
    assertThat(of(23, 2))
        .returns(11, WaitingTasks::oldestSeconds)
        .returns(2, tasks -> tasks.aged(5))
        .returns(false, tasks -> tasks.stalled);
    assertThat(of(23, 100).oldestSeconds()).isZero();
  }
}
