package io.poolscope.model;

/** What a replay of a pool's load gave under some settings. */
public final class Prediction {
  public final double waitP95Millis;

  /** Of all submissions, from 0 to 1. */
  public final double rejectedShare;

  /** The share of the threads' time that is spent on tasks. */
  public final double utilization;

  public final int largestQueue;

  public Prediction(
      double waitP95Millis, double rejectedShare, double utilization, int largestQueue) {
    this.waitP95Millis = waitP95Millis;
    this.rejectedShare = rejectedShare;
    this.utilization = utilization;
    this.largestQueue = largestQueue;
  }
}
