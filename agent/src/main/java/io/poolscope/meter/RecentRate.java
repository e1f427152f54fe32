package io.poolscope.meter;

import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/** How fast a total has risen over the last stretch of time. */
final class RecentRate {
  private final long windowMillis;

  /** Times and totals, oldest first. */
  private final Deque<long[]> readings = new ArrayDeque<>();

  RecentRate(long windowMillis) {
    this.windowMillis = windowMillis;
  }

  /**
   * A negative total is unknown. Returns its rise in a millisecond, or null without two readings.
   */
  @Nullable Double add(long now, long total) {
    if (total < 0) {
      readings.clear();
      return null;
    }
    readings.add(new long[] {now, total});
    long[] oldest = readings.remove();
    while (readings.size() > 1 && now - readings.element()[0] >= windowMillis) {
      oldest = readings.remove();
    }
    readings.addFirst(oldest);
    return now == oldest[0]
        ? null
        : Double.valueOf((double) (total - oldest[1]) / (now - oldest[0]));
  }
}
