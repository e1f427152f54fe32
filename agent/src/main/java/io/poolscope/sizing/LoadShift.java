package io.poolscope.sizing;

/** Tells a new level of load from the swings of one that is random or comes in bursts. */
final class LoadShift {
  private static final double LEAST_RATIO = 1.3;
  private static final double STANDARD_ERRORS = 4.5;
  private static final int SHORTEST_RISE = 3;

  /** Longer, since a pause between two bursts looks like a fall. */
  private static final int SHORTEST_FALL = 10;

  private static final int SHORTEST_PAST = 5;

  private LoadShift() {}

  /** How many of these seconds, each with its arrivals, are at the level of the newest. */
  static int steadySeconds(double[] seconds) {
    int from = 0;
    for (int shift = clearestShift(seconds, from);
        shift > from;
        shift = clearestShift(seconds, from)) {
      from = shift;
    }
    return seconds.length - from;
  }

  private static int clearestShift(double[] seconds, int from) {
    int clearest = from;
    double strongest = STANDARD_ERRORS;
    for (int at = from + SHORTEST_PAST; at <= seconds.length - SHORTEST_RISE; at++) {
      int later = seconds.length - at;
      double before = mean(seconds, from, at);
      double after = mean(seconds, at, seconds.length);
      boolean rose = after > LEAST_RATIO * before;
      boolean fell = later >= SHORTEST_FALL && before > LEAST_RATIO * after;
      double variance =
          Math.max(
              Math.max(before, after),
              Math.max(variance(seconds, from, at), variance(seconds, at, seconds.length)));
      double strength =
          Math.abs(after - before) / Math.sqrt(variance * (1.0 / (at - from) + 1.0 / later));
      if ((rose || fell) && strength > strongest) {
        strongest = strength;
        clearest = at;
      }
    }
    return clearest;
  }

  private static double mean(double[] values, int from, int to) {
    double sum = 0;
    for (int i = from; i < to; i++) {
      sum += values[i];
    }
    return sum / (to - from);
  }

  private static double variance(double[] values, int from, int to) {
    double mean = mean(values, from, to);
    double sum = 0;
    for (int i = from; i < to; i++) {
      sum += (values[i] - mean) * (values[i] - mean);
    }
    return sum / (to - from - 1);
  }
}
