package io.poolscope.capture.timing;

import io.poolscope.bootstrap.HookErrors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * What passes between the hooks and the collector besides the figures: that work piles up, or heap
 * is short.
 */
public final class CollectorSignal {
  private static final int WAKE_EVERY_BUFFERS = 256;

  private final AtomicInteger fullBuffers = new AtomicInteger();
  private final AtomicLong droppedTimings = new AtomicLong();
  private volatile @Nullable Thread collector;
  private volatile long exhaustedBeforeTick;

  /**
   * From a hook's running out of heap until the next tick that has room. Timings pause meanwhile,
   * since each allocation that fails costs the application's thread a full collection.
   */
  public boolean isHeapShort() {
    return HookErrors.exhausted() != exhaustedBeforeTick;
  }

  public void noteRoomSince(long exhausted) {
    exhaustedBeforeTick = exhausted;
  }

  public void wake() {
    LockSupport.unpark(collector);
  }

  public void wakes(Thread thread) {
    collector = thread;
  }

  public long droppedTimings() {
    return droppedTimings.get();
  }

  void noteFullBuffer() {
    if (fullBuffers.incrementAndGet() % WAKE_EVERY_BUFFERS == 0) {
      wake();
    }
  }

  void countDroppedTimings(int timings) {
    droppedTimings.addAndGet(timings);
  }
}
