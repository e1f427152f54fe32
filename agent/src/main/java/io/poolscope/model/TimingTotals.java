package io.poolscope.model;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;

/**
 * A histogram since the start, on fixed bounds, scaled up where tasks were sampled. It never falls.
 */
public final class TimingTotals {
  public static final List<Double> BOUNDS_SECONDS =
      Collections.unmodifiableList(
          Arrays.asList(
              0.0001, 0.001, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1.0, 2.5, 5.0, 10.0, 30.0,
              60.0, 300.0));

  public final double sumSeconds;
  private final long[] counts;

  public TimingTotals(long[] counts, double sumSeconds) {
    this.counts = counts.clone();
    this.sumSeconds = sumSeconds;
  }

  /** The tasks in one bucket alone. The index after the last bound holds all that took longer. */
  public long count(int bucket) {
    return counts[bucket];
  }
}
