package io.poolscope.capture.timing;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.LinkedBlockingQueue;
import org.junit.jupiter.api.Test;

/** A full queue that the application clears. */
class ClearedQueueTest {
  @Test
  void itsStampsAreDroppedThoughARejectionHasGrownTheRing() {
    LinkedBlockingQueue<Object> queue = new LinkedBlockingQueue<>(4);
    FifoStamps stamps = new FifoStamps(queue, null, workers -> false, 4096);
    Object task = new Object();
    for (int nanos = 1; nanos <= 5; nanos++) {
      long receipt = stamps.add(task, Stamp.of(nanos, 0, 0));
      stamps.offered(queue.offer(task), task, receipt);
    }
    queue.clear();

    stamps.add(task, Stamp.of(6, 0, 0));
    long stamp = stamps.claim(task, true);
    stamps.close();

    assertThat(stamp).isEqualTo(Stamp.of(6, 0, 0));
  }
}
