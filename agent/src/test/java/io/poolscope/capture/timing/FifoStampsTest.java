package io.poolscope.capture.timing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.lang.ref.WeakReference;
import java.util.concurrent.LinkedBlockingQueue;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The pairing of stamps with tasks, on a queue that the test fills and empties. */
class FifoStampsTest {
  private final LinkedBlockingQueue<Object> queue = new LinkedBlockingQueue<>();
  private final FifoStamps stamps = new FifoStamps(queue, null, workers -> false, 4096);

  @AfterEach
  void giveTheMemoryBack() {
    stamps.close();
  }

  @Test
  void oneObjectThatIsQueuedManyTimesGetsEachOfItsStampsInTurn() {
    Object task = new Object();
    for (int nanos = 0; nanos < 3000; nanos++) {
      submit(task, nanos);
    }
    for (int nanos = 0; nanos < 3000; nanos++) {
      assertThat(startNext()).isEqualTo(Stamp.of(nanos, 0, 0));
    }
  }

  @Test
  void anUnstampedSubmissionDoesNotTakeALaterStamp() {
    Object task = new Object();
    for (int i = 0; i < 10; i++) {
      queue.add(task);
    }
    submit(task, 7);

    for (int i = 0; i < 10; i++) {
      assertThat(startNext()).isEqualTo(Stamp.NONE);
    }
    assertThat(startNext()).isEqualTo(Stamp.of(7, 0, 0));
  }

  @Test
  void stampsOfAQueueThatWasClearedAreNotGivenToLaterSubmissions() {
    Object task = new Object();
    submit(task, 1);
    submit(task, 2);
    queue.clear();
    submit(task, 3);

    assertThat(startNext()).isEqualTo(Stamp.of(3, 0, 0));
  }

  @Test
  void aStormOfRejectionsLeavesTheQueuedStampsAlone() {
    submit("queued", 1);
    for (int i = 0; i < 100_000; i++) {
      Object rejected = new Object();
      stamps.offered(false, rejected, stamps.add(rejected, Stamp.of(2, 0, 0)));
    }
    submit("later", 3);

    assertThat(startNext()).isEqualTo(Stamp.of(1, 0, 0));
    assertThat(startNext()).isEqualTo(Stamp.of(3, 0, 0));
  }

  @Test
  void theStampsOfADeepQueueStandForAllOfItsTasks() {
    for (int i = 0; i < 200_000; i++) {
      submit(new Object(), i);
    }
    long kept = 0;
    long tasks = 0;
    while (!queue.isEmpty()) {
      long stamp = startNext();
      kept += stamp == Stamp.NONE ? 0 : 1;
      tasks += stamp == Stamp.NONE ? 0 : 1L << Stamp.shift(stamp);
    }
    assertThat(kept).isLessThan(20_000);
    assertThat(tasks).isCloseTo(200_000, withinPercentage(1));
  }

  @Test
  void aTaskThatLeftUnseenIsLetGoAndOneThatWaitsKeepsItsStamp() {
    submit(new Object(), 1);
    submit(new Object(), 2);
    WeakReference<Object> left = new WeakReference<>(queue.poll());

    stamps.releaseTasks();
    System.gc();

    assertThat(left.get()).isNull();
    assertThat(startNext()).isEqualTo(Stamp.of(2, 0, 0));
  }

  @ParameterizedTest
  @ValueSource(longs = {0, -5, (1L << 52) - 3, Long.MAX_VALUE - 3, Long.MIN_VALUE})
  void aWaitIsRightWhereverTheClockStands(long nanos) {
    assertThat(Stamp.nanosUntil(Stamp.of(nanos, 100, 31), nanos + 10)).isEqualTo(10);
    assertThat(Stamp.nanosUntil(Stamp.of(nanos, 100, 31), nanos - 10)).isEqualTo(-10);
  }

  private void submit(Object task, long nanos) {
    long receipt = stamps.add(task, Stamp.of(nanos, 0, 0));
    queue.add(task);
    if (receipt >= 0) {
      stamps.offered(true, task, receipt);
    }
  }

  private long startNext() {
    return stamps.claim(queue.remove(), true);
  }
}
