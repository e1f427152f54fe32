package io.poolscope.stacks;

/** How long something has been so at every look, but for short gaps. */
final class Streak {
  private final long allowedGapMillis;
  private long since = -1;
  private long lastAt;

  Streak(long allowedGapMillis) {
    this.allowedGapMillis = allowedGapMillis;
  }

  void note(boolean isSo, long now) {
    if (isSo) {
      since = since < 0 ? now : since;
      lastAt = now;
    } else if (now - lastAt > allowedGapMillis) {
      since = -1;
    }
  }

  /** Above 0 from the first look on. */
  long millis() {
    return since < 0 ? 0 : lastAt - since + 1;
  }
}
