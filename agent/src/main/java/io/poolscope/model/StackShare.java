package io.poolscope.model;

/** The part of a row's working time that its threads have lately spent at one stack. */
public final class StackShare {
  /** Its stack is empty where there was no room for it. */
  public final Activity activity;

  /** From 0 to 1. */
  public final double share;

  public StackShare(Activity activity, double share) {
    this.activity = activity;
    this.share = share;
  }

  /** What a sample of this age still counts for: half after ten seconds. */
  public static double weightAfter(long millis) {
    return Math.pow(0.5, millis / 10_000.0);
  }
}
