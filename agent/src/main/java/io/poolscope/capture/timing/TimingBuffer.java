package io.poolscope.capture.timing;

import io.poolscope.capture.delta.PackedTimings;
import java.util.List;
import java.util.concurrent.atomic.AtomicIntegerFieldUpdater;
import org.jspecify.annotations.Nullable;

/**
 * A ring of packed timings, with one writer at a time and the collector for its reader. Each
 * publishes its own count after the slots that it has used, and so they never meet in a slot.
 */
public final class TimingBuffer {
  private static final AtomicIntegerFieldUpdater<TimingBuffer> WRITTEN =
      AtomicIntegerFieldUpdater.newUpdater(TimingBuffer.class, "written");

  /** In a pool's stack of full buffers. */
  @Nullable TimingBuffer below;

  private final int[] values;
  private volatile int written;
  private volatile int read;

  /** The length is a power of two. */
  public TimingBuffer(int length) {
    values = new int[length];
  }

  /** Returns false if it is full. */
  public boolean offer(int timing) {
    int at = written;
    if (at - read == values.length) {
      return false;
    }
    values[at & (values.length - 1)] = timing;
    WRITTEN.lazySet(this, at + 1);
    return true;
  }

  /** Passes on a copy of what is new, and frees those slots. */
  public void copyNewTo(List<PackedTimings> timings) {
    int to = written;
    if (to != read) {
      int[] copy = new int[to - read];
      for (int i = 0; i < copy.length; i++) {
        copy[i] = values[(read + i) & (values.length - 1)];
      }
      timings.add(new PackedTimings(copy, 0, copy.length));
      read = to;
    }
  }

  /** Once nobody writes to it any more. */
  PackedTimings takeRest() {
    PackedTimings rest = new PackedTimings(values, read & (values.length - 1), written - read);
    read = written;
    return rest;
  }

  int length() {
    return values.length;
  }

  int bytes() {
    return 4 * values.length + 48;
  }
}
