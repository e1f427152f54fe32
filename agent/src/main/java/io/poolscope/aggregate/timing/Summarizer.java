package io.poolscope.aggregate.timing;

import io.poolscope.model.Bucket;
import io.poolscope.model.Timing;
import io.poolscope.model.TimingTotals;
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
    if (total.samples == 0) {
      return Timing.EMPTY;
    }
    return new Timing(
        total.samples,
        total.sum / total.weight / NANOS_PER_MILLI,
        percentile(50, total),
        percentile(95, total),
        percentile(99, total),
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
    slice.visit(
        (bucket, tasks) -> {
          histogram.recordValueWithCount(Buckets.middle(bucket), tasks);
          bars[bucket >> BAR_BITS] += tasks;
        });
    total.add(slice.samples, slice.weight, slice.sum, slice.min, slice.max);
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
