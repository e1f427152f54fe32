package io.poolscope.capture;

import io.poolscope.aggregate.Row;
import io.poolscope.aggregate.TypeRow;
import java.util.concurrent.atomic.AtomicIntegerFieldUpdater;

/** Timings that one worker writes and the collector reads, each packed into a long. */
public final class TimingBuffer {
  static final int MAX_LENGTH = 256;

  private static final AtomicIntegerFieldUpdater<TimingBuffer> WRITTEN =
      AtomicIntegerFieldUpdater.newUpdater(TimingBuffer.class, "written");

  // From the top: the lane in 7 bits, the shift in 5, whether it is a wait, and 26 days of
  // nanoseconds.
  private static final int NANOS_BITS = 51;
  private static final long MAX_NANOS = (1L << NANOS_BITS) - 1;
  private static final int MAX_SHIFT = 31;

  public final PoolCapture pool;
  final long[] samples;
  private volatile int written;
  private int merged;

  TimingBuffer(PoolCapture pool, int length) {
    this.pool = pool;
    this.samples = new long[length];
  }

  boolean isFull() {
    return written == samples.length;
  }

  void add(int lane, int shift, boolean isWait, long nanos) {
    long head = (long) lane << 6 | (long) Math.min(shift, MAX_SHIFT) << 1 | (isWait ? 1 : 0);
    int count = written;
    samples[count] = head << NANOS_BITS | Math.max(0, Math.min(nanos, MAX_NANOS));
    WRITTEN.lazySet(this, count + 1);
  }

  /** Only the collector calls this, as often as it likes. */
  public void mergeInto(Row row) {
    int count = written;
    TaskTypeCounters[] lanes = pool.lanes();
    for (; merged < count; merged++) {
      int head = (int) (samples[merged] >>> NANOS_BITS);
      TypeRow type = row.typeRow(lanes[head >> 6]);
      ((head & 1) == 1 ? type.queueWait : type.runTime)
          .record(samples[merged] & MAX_NANOS, 1L << (head >> 1 & MAX_SHIFT));
    }
  }
}
