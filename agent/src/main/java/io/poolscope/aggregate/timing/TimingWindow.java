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

  void record(TimingBatch batch) {
    long sum = 0;
    long least = Long.MAX_VALUE;
    long most = 0;
    for (int i = 0; i < batch.size; i++) {
      sum += batch.nanos[i];
      least = Math.min(least, batch.nanos[i]);
      most = Math.max(most, batch.nanos[i]);
    }
    long tasks = batch.size * batch.tasksEach;
    double nanos = (double) sum * batch.tasksEach;
    Slice open = dropping ? null : addToOpenSlice(batch);
    if (open != null) {
      open.add(batch.size, tasks, nanos, least, most);
    }
    if (totalOf(least) == totalOf(most)) {
      totals[totalOf(most)] += tasks;
    } else {
      for (int i = 0; i < batch.size; i++) {
        totals[totalOf(batch.nanos[i])] += batch.tasksEach;
      }
    }
    totalNanos += nanos;
    totalTasks += tasks;
    longest = Math.max(longest, most);
    version++;
  }

  /** Null if it had no room. */
  private @Nullable Slice addToOpenSlice(TimingBatch batch) {
    Slice open = slices[SLICES - 1];
    if (open == null) {
      open = new Slice();
      slices[SLICES - 1] = open;
    }
    if (open.addBuckets(batch, memory)) {
      return open;
    }
    memory.subtract(open.bytes);
    slices[SLICES - 1] = null;
    dropping = true;
    return null;
  }

  private static int totalOf(long nanos) {
    int bucket = 0;
    while (bucket < BOUNDS.length && nanos > BOUNDS[bucket]) {
      bucket++;
    }
    return bucket;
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
