package io.poolscope.capture;

import io.poolscope.bootstrap.HookErrors;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Carries full chunks of samples to the collector, and wakes it early when work piles up. */
public final class TimingHandover {
  /** 16 MB. Only sampling=off at millions of tasks a second gets near it. */
  private static final int MAX_CHUNKS =
      (int) Math.min(8192, Runtime.getRuntime().maxMemory() >> 15);

  private static final int WAKE_EVERY = 128;

  private final ConcurrentLinkedQueue<TimingBuffer> full = new ConcurrentLinkedQueue<>();
  private final AtomicInteger waiting = new AtomicInteger();
  private final AtomicLong dropped = new AtomicLong();
  private volatile @Nullable Thread collector;
  private volatile long exhaustedBeforeTick;

  void add(TimingBuffer chunk) {
    if (waiting.get() >= MAX_CHUNKS) {
      dropped.addAndGet(chunk.samples.length);
      return;
    }
    full.add(chunk);
    if (waiting.incrementAndGet() % WAKE_EVERY == 0) {
      wake();
    }
  }

  public void drain(Consumer<TimingBuffer> merge) {
    for (int count = waiting.get(); count > 0; count--) {
      // A chunk stays if the merge runs out of heap, and knows how far that came.
      merge.accept(full.element());
      full.remove();
      waiting.decrementAndGet();
    }
  }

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

  public long droppedSamples() {
    return dropped.get();
  }
}
