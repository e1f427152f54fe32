package io.poolscope.model;

import org.jspecify.annotations.Nullable;

/** The sizes that meet a wait aim, or why no size will. */
public final class SizeAdvice {

  /** Null when advice is declined. A null setting in it is to be left as it is. */
  public final @Nullable Settings recommended;

  public final @Nullable Prediction predicted;

  /** Null unless the prediction is uncertain. */
  public final @Nullable Range range;

  public final String reason;

  /** The values of max between which the right one lies. */
  public static final class Range {
    public final int from;
    public final int to;

    public Range(int from, int to) {
      this.from = from;
      this.to = to;
    }
  }

  public SizeAdvice(
      @Nullable Settings recommended,
      @Nullable Prediction predicted,
      @Nullable Range range,
      String reason) {
    this.range = range;
    this.recommended = recommended;
    this.predicted = predicted;
    this.reason = reason;
  }

  public static SizeAdvice declined(String reason) {
    return new SizeAdvice(null, null, null, reason);
  }
}
