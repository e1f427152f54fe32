package io.poolscope.aggregate.timing;

import io.poolscope.model.Bucket;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * A copy of a row's timings since they were last taken, for whoever cannot wait a minute. Not
 * thread-safe.
 */
public final class TimingTap {
  /** Sixteen bars to each doubling. */
  private static final int BAR_BITS = Buckets.PAGE_BITS - 4;

  private final long[] bars = new long[(Buckets.PAGES * Buckets.PAGE) >> BAR_BITS];

  void record(TimingBatch batch) {
    for (int i = 0; i < batch.size; i++) {
      bars[Buckets.of(batch.nanos[i]) >> BAR_BITS] += batch.tasksEach;
    }
  }

  public List<Bucket> take() {
    List<Bucket> filled = new ArrayList<>();
    for (int bar = 0; bar < bars.length; bar++) {
      if (bars[bar] > 0) {
        filled.add(new Bucket(Buckets.start((bar + 1) << BAR_BITS) / 1e6, bars[bar]));
      }
    }
    Arrays.fill(bars, 0);
    return filled;
  }
}
