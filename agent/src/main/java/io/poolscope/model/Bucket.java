package io.poolscope.model;

/** One bar of a distribution. */
public final class Bucket {
  public final double upToMillis;

  /** Tasks above the bar before, scaled up where they were sampled. */
  public final long count;

  public Bucket(double upToMillis, long count) {
    this.upToMillis = upToMillis;
    this.count = count;
  }
}
