package io.poolscope.diagnose;

import java.util.ArrayDeque;
import java.util.Deque;

/**
 * How long one task type's runs take now, and how long they took. Runs that have not ended count as
 * far as they have come.
 */
final class RunLengths {
  static final int TICKS = 8;
  private static final int TIMES_LONGER = 5;
  private static final double LONGER_BY_MILLIS = 250;
  private static final int PAST_TICKS = 5;
  private static final int PAST_RUNS = 20;

  /** The past is about the last five minutes. */
  private static final double KEPT_EACH_TICK = 0.997;

  /** What has lasted this long is the new normal. */
  private static final int LONGEST_SLOW_TICKS = 3600;

  /** For each of the last ticks, the workers' time on this type and the runs that began. */
  private final Deque<double[]> recent = new ArrayDeque<>();

  private double busyMillis = Double.NaN;
  private double starts;
  private double pastMillis;
  private double pastRuns;
  private int pastTicks;
  private int slowTicks;

  /**
   * With the totals since the start. A tick in which the whole JVM was held up says nothing of the
   * type.
   */
  void tick(double totalBusyMillis, double totalStarts, boolean counts) {
    if (counts && !Double.isNaN(busyMillis)) {
      recent.add(
          new double[] {
            Math.max(0, totalBusyMillis - busyMillis), Math.max(0, totalStarts - starts)
          });
    }
    busyMillis = totalBusyMillis;
    starts = totalStarts;
    slowTicks = isSlow() ? slowTicks + 1 : 0;
    if (recent.size() > TICKS) {
      double[] oldest = recent.remove();
      if (oldest[1] > 0 && (slowTicks == 0 || slowTicks > LONGEST_SLOW_TICKS)) {
        pastMillis = KEPT_EACH_TICK * pastMillis + oldest[0];
        pastRuns = KEPT_EACH_TICK * pastRuns + oldest[1];
        pastTicks++;
      }
    }
  }

  /** One or two runs that hang are stuck, and no slowdown. */
  boolean isSlow() {
    return pastTicks >= PAST_TICKS
        && pastRuns >= PAST_RUNS
        && sum(1) >= TICKS
        && sum(0) >= 2000.0 * TICKS
        && nowMillis()
            >= Math.max(TIMES_LONGER * beforeMillis(), beforeMillis() + LONGER_BY_MILLIS);
  }

  double nowMillis() {
    return sum(0) / sum(1);
  }

  double beforeMillis() {
    return pastMillis / pastRuns;
  }

  private double sum(int column) {
    double sum = 0;
    for (double[] tick : recent) {
      sum += tick[column];
    }
    return sum;
  }
}
