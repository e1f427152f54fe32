package io.poolscope.model;

/** A run of a periodic task that began well after it was due. Each such run is another object. */
public final class LateRun {
  public final double periodMillis;
  public final double lateMillis;

  public LateRun(double periodMillis, double lateMillis) {
    this.periodMillis = periodMillis;
    this.lateMillis = lateMillis;
  }
}
