package io.poolscope.aggregate.timing;

import static java.util.concurrent.TimeUnit.SECONDS;

import io.poolscope.model.Bucket;
import io.poolscope.model.Timing;
import io.poolscope.model.TimingTotals;
import io.poolscope.model.WaitingTasks;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.HdrHistogram.Histogram;

/**
 * Merges windows in one HdrHistogram, used over and over, and reads the figures off. Not
 * thread-safe.
 */
public final class Summarizer {
  private static final double NANOS_PER_MILLI = 1e6;

  /** Four bars to each doubling. */
  private static final int BAR_BITS = Buckets.PAGE_BITS - 2;

  private final Histogram histogram = new Histogram(Buckets.start(Buckets.PAGES * Buckets.PAGE), 2);
  private final long[] bars = new long[(Buckets.PAGES * Buckets.PAGE) >> BAR_BITS];

  public Timing timing(List<TimingWindow> windows) {
    return timing(windows, WaitingTasks.NONE);
  }

  /** Tasks that still wait count with their age so far, and as no samples. */
  public Timing timing(List<TimingWindow> windows, WaitingTasks waiting) {
    Slice total = new Slice();
    histogram.reset();
    Arrays.fill(bars, 0);
    for (TimingWindow window : windows) {
      for (Slice slice : window.slices) {
        if (slice != null) {
          add(slice, total);
        }
      }
    }
    for (int seconds = 1; seconds <= waiting.oldestSeconds(); seconds++) {
      long nanos = SECONDS.toNanos(seconds);
      int tasks = waiting.aged(seconds);
      if (tasks > 0) {
        record(Buckets.of(nanos), tasks);
        total.add(0, tasks, (double) nanos * tasks, nanos, nanos);
      }
    }
    if (total.weight == 0) {
      return Timing.EMPTY;
    }
    // The quick waits of a minute ago say nothing of a pool that has stopped.
    double floor = waiting.stalled ? 1000.0 * waiting.oldestSeconds() : 0;
    return new Timing(
        total.samples,
        total.sum / total.weight / NANOS_PER_MILLI,
        percentile(50, total),
        Math.max(floor, percentile(95, total)),
        Math.max(floor, percentile(99, total)),
        total.max / NANOS_PER_MILLI,
        buckets());
  }

  public static TimingTotals totals(List<TimingWindow> windows) {
    long[] counts = new long[TimingTotals.BOUNDS_SECONDS.size() + 1];
    double nanos = 0;
    for (TimingWindow window : windows) {
      nanos += window.totalNanos();
      for (int i = 0; i < counts.length; i++) {
        counts[i] += window.totals[i];
      }
    }
    return new TimingTotals(counts, nanos / 1e9);
  }

  private void add(Slice slice, Slice total) {
    slice.visit(this::record);
    total.add(slice.samples, slice.weight, slice.sum, slice.min, slice.max);
  }

  private void record(int bucket, long tasks) {
    histogram.recordValueWithCount(Buckets.middle(bucket), tasks);
    bars[bucket >> BAR_BITS] += tasks;
  }

  private double percentile(double percent, Slice total) {
    long nanos =
        Buckets.middle(
            Buckets.of(histogram.medianEquivalentValue(histogram.getValueAtPercentile(percent))));
    return Math.max(total.min, Math.min(total.max, nanos)) / NANOS_PER_MILLI;
  }

  private List<Bucket> buckets() {
    List<Bucket> filled = new ArrayList<>();
    for (int bar = 0; bar < bars.length; bar++) {
      if (bars[bar] > 0) {
        filled.add(new Bucket(Buckets.start((bar + 1) << BAR_BITS) / NANOS_PER_MILLI, bars[bar]));
      }
    }
    return filled;
  }
}
