package io.poolscope.model;

/** Tasks a second over the last 10 s, or over the time observed if that is shorter. */
public final class Rates {
  public final double submitted;
  public final double completed;
  public final double rejected;

  public Rates(double submitted, double completed, double rejected) {
    this.submitted = submitted;
    this.completed = completed;
    this.rejected = rejected;
  }
}
