package io.poolscope.aggregate.timing;

import io.poolscope.memory.Reservation;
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

  /**
   * The open slice had no room. A part of it would bias the percentiles, so all of it is left out.
   */
  private boolean dropping;

  private final Reservation memory;

  public TimingWindow(Reservation memory) {
    this.memory = memory;
  }

  /** A sample stands for this many tasks. */
  public void record(long nanos, long tasks) {
    if (!dropping) {
      recordInSlice(nanos, tasks);
    }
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

  private void recordInSlice(long nanos, long tasks) {
    Slice open = slices[SLICES - 1];
    if (open == null) {
      open = new Slice();
      slices[SLICES - 1] = open;
    }
    if (!open.record(nanos, tasks, memory)) {
      memory.subtract(open.bytes);
      slices[SLICES - 1] = null;
      dropping = true;
    }
  }

  public void advance(int seconds) {
    for (age += Math.min(seconds, SLICES * SLICE_SECONDS);
        age >= SLICE_SECONDS;
        age -= SLICE_SECONDS) {
      Slice open = slices[SLICES - 1];
      if (open != null) {
        open.close(memory);
      }
      Slice oldest = slices[0];
      if (oldest != null) {
        memory.subtract(oldest.bytes);
        version++;
      }
      dropping = false;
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
