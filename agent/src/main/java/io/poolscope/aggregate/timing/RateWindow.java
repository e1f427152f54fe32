package io.poolscope.aggregate.timing;

/** How fast a count rose over the last ten ticks. */
public final class RateWindow {
  public static final int TICKS = 10;

  private final long[] atTick = new long[TICKS + 1];
  private int newest;

  public void tick(long total) {
    newest = (newest + 1) % atTick.length;
    atTick[newest] = total;
  }

  public long inWindow() {
    return atTick[newest] - atTick[(newest + 1) % atTick.length];
  }

  public long inLastTick() {
    return atTick[newest] - atTick[(newest + TICKS) % atTick.length];
  }
}
