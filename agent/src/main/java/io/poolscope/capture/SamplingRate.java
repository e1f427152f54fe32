package io.poolscope.capture;

import io.poolscope.aggregate.TickMeans;
import io.poolscope.aggregate.TypeRow;
import java.util.Collections;
import org.jspecify.annotations.Nullable;

/**
 * How fast one lane's tasks come, and from that how many are timed and watched. The collector's
 * own.
 */
final class SamplingRate {
  /** A rare leak must show soon at 1,000 tasks a second, however a tick cuts them. */
  private static final int FAST_FROM = 1200;

  /** Enough for a doctor's visit. */
  private static final int CLOSELY_SEEN_TICKS = 60;

  private static final int LATER_WATCH_HALVINGS = 3;

  // In a service the code that times a task has left the CPU's caches by the next one, so a timing
  // costs microseconds. That is too much beside brief tasks which wait for nothing.
  private static final float BRIEF_RUN_MILLIS = 1;
  private static final float BRIEF_WAIT_MILLIS = 10;
  private static final int MOST_BRIEF_TIMED = 128;

  long perSecond;

  /** One task in 2^timeShift is timed, and one in 2^watchShift is watched. */
  int timeShift;

  int watchShift;

  private long workAtTick;
  private long fastTicks;
  private @Nullable TickMeans means;

  /** Returns the tasks a second since the last call. */
  long measure(long work, double seconds) {
    perSecond = (long) (Math.max(0, work - workAtTick) / seconds);
    workAtTick = work;
    return perSecond;
  }

  void fit(int allowance, @Nullable TypeRow row) {
    // Once it is a sample anyway, a smaller one tells as much.
    timeShift = perSecond < allowance ? 0 : halvingsToUnder(allowance / 4);
    watchShift = timeShift;
    if ((timeShift > 0 || perSecond >= FAST_FROM) && ++fastTicks > CLOSELY_SEEN_TICKS) {
      watchShift = halvingsToUnder(allowance / 4) + LATER_WATCH_HALVINGS;
      if (row != null && isBrief(row)) {
        timeShift = Math.max(timeShift, halvingsToUnder(MOST_BRIEF_TIMED));
      }
    }
  }

  private boolean isBrief(TypeRow row) {
    means = means == null ? new TickMeans() : means;
    means.tick(Collections.singletonList(row));
    return means.runMillis < BRIEF_RUN_MILLIS && means.waitMillis < BRIEF_WAIT_MILLIS;
  }

  private int halvingsToUnder(int tasksPerSecond) {
    return Long.SIZE - Long.numberOfLeadingZeros(perSecond / tasksPerSecond);
  }
}
