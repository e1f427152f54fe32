package io.poolscope.aggregate.timing;

import io.poolscope.model.TimingTotals;
import org.jspecify.annotations.Nullable;

/**
 * One distribution: the last minute in slices, and coarse totals since the start. Not thread-safe.
 */
public final class TimingWindow {
  private static final int SLICE_SECONDS = 4;
  private static final int SLICES = 60 / SLICE_SECONDS;
  private static final long[] BOUNDS = boundsInNanos();

  /** Oldest first. A slice with no samples is null. */
  final @Nullable Slice[] slices = new Slice[SLICES];

  final long[] totals = new long[BOUNDS.length + 1];
  private double totalNanos;
  private long totalTasks;
  private long longest = -1;
  private int age;
  private long version;

  /** A sample stands for this many tasks. */
  public void record(long nanos, long tasks) {
    Slice open = slices[SLICES - 1];
    if (open == null) {
      open = new Slice();
      slices[SLICES - 1] = open;
    }
    open.record(nanos, tasks);
    int bucket = 0;
    while (bucket < BOUNDS.length && nanos > BOUNDS[bucket]) {
      bucket++;
    }
    totals[bucket] += tasks;
    totalNanos += (double) nanos * tasks;
    totalTasks += tasks;
    longest = Math.max(longest, nanos);
    version++;
  }

  public void advance(int seconds) {
    for (age += Math.min(seconds, SLICES * SLICE_SECONDS);
        age >= SLICE_SECONDS;
        age -= SLICE_SECONDS) {
      Slice open = slices[SLICES - 1];
      if (open != null) {
        open.close();
      }
      version += slices[0] == null ? 0 : 1;
      System.arraycopy(slices, 1, slices, 0, SLICES - 1);
      slices[SLICES - 1] = null;
    }
  }

  /** Rises whenever the window's content changes. */
  public long version() {
    return version;
  }

  public double totalNanos() {
    return totalNanos;
  }

  public long totalTasks() {
    return totalTasks;
  }

  /** Since the start, or -1. */
  public long longestNanos() {
    return longest;
  }

  private static long[] boundsInNanos() {
    long[] bounds = new long[TimingTotals.BOUNDS_SECONDS.size()];
    for (int i = 0; i < bounds.length; i++) {
      bounds[i] = Math.round(TimingTotals.BOUNDS_SECONDS.get(i) * 1e9);
    }
    return bounds;
  }
}
