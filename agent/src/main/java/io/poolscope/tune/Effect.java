package io.poolscope.tune;

/**
 * What more threads did to the tasks. It goes by their run time and not by throughput, which also
 * rises and falls with the load: behind a limit, tasks get slower as the pool gets larger.
 */
enum Effect {
  HELPS,
  UNDECIDED,
  NO_GAIN,
  FAILS,
  REJECTS;

  /** The run time grows by less than this power of the size where threads help. */
  private static final double HALF = 0.5;

  /** How far the speed of a machine or a peer drifts within a trial. */
  private static final double DRIFT = 0.05;

  /** Many, since it is asked every second. */
  private static final double STANDARD_ERRORS = 3.5;

  private static final double FEWEST_RUNS = 15;
  private static final double LEAST_RISE_OF_FAILURES = 0.01;

  boolean isHarm() {
    return this != HELPS && this != UNDECIDED;
  }

  /** The spread is that of single run times, as a share of their mean. */
  static Effect of(Stage smaller, Stage larger, double spread) {
    if (failsMore(smaller, larger)) {
      return FAILS;
    }
    double run = smaller.runSeconds();
    double expected = larger.busySeconds / run;
    if (smaller.busySeconds < 1
        || larger.seconds < Math.max(2, 3 * run)
        || expected < FEWEST_RUNS) {
      return UNDECIDED;
    }
    double slowdown = slowdown(smaller, larger);
    double growth = Math.log((double) larger.workers() / smaller.workers());
    double noise = noise(smaller, larger, spread);
    if (slowdown > HALF * growth && slowdown > STANDARD_ERRORS * noise) {
      return NO_GAIN;
    }
    return slowdown + 2 * noise < HALF * growth ? HELPS : UNDECIDED;
  }

  /** The logarithm of the ratio. */
  static double slowdown(Stage before, Stage after) {
    return Math.log(after.runSeconds() / before.runSeconds());
  }

  private static double noise(Stage before, Stage after, double spread) {
    double run = before.runSeconds();
    double ofSamples = spread * spread * (run / after.busySeconds + run / before.busySeconds);
    // Workers that keep in step end their tasks all inside a window, or all outside.
    double ofEdges = run * run * (Math.pow(after.seconds, -2) + Math.pow(before.seconds, -2)) / 6;
    return Math.sqrt(ofSamples + ofEdges + DRIFT * DRIFT);
  }

  static boolean failsMore(Stage before, Stage after) {
    double rise = failedShare(after) - failedShare(before);
    double both =
        (double) (before.failed + after.failed) / (double) Math.max(1, before.runs + after.runs);
    double error =
        Math.sqrt(
            both
                * (1 - both)
                * (1.0 / (double) Math.max(1, before.runs)
                    + 1.0 / (double) Math.max(1, after.runs)));
    // Where none failed before, a few are proof enough.
    return rise > LEAST_RISE_OF_FAILURES
        && after.failed >= 3
        && (rise > STANDARD_ERRORS * error
            || (before.failed == 0 && rise * (double) before.runs > 3));
  }

  static double failedShare(Stage stage) {
    return (double) stage.failed / (double) Math.max(1, stage.runs);
  }
}
