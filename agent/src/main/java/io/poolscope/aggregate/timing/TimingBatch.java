package io.poolscope.aggregate.timing;

import org.jspecify.annotations.Nullable;

/** Timings of one weight on their way into one window, which takes them in one pass. */
public final class TimingBatch {
  final long[] nanos = new long[128];
  int size;
  long tasksEach;
  private @Nullable TimingWindow window;

  /** Gets a copy. Set it only after a flush. */
  public @Nullable TimingTap tap;

  /** A sample stands for this many tasks. */
  public void add(TimingWindow target, long sampleNanos, long tasks) {
    if (target != window || tasks != tasksEach || size == nanos.length) {
      flush();
      window = target;
      tasksEach = tasks;
    }
    nanos[size++] = sampleNanos;
  }

  /** If the heap runs out, the rest of the batch is lost. */
  public void flush() {
    try {
      if (window != null) {
        window.record(this);
        if (tap != null) {
          tap.record(this);
        }
      }
    } finally {
      window = null;
      size = 0;
    }
  }
}
