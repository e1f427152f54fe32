package io.poolscope.model;

import org.jspecify.annotations.Nullable;

/** The sizes that meet a wait aim, or why no size will. */
public final class SizeAdvice {

  /** Null when advice is declined. A null setting in it is to be left as it is. */
  public final @Nullable Settings recommended;

  public final @Nullable Prediction predicted;
  public final String reason;

  public SizeAdvice(@Nullable Settings recommended, @Nullable Prediction predicted, String reason) {
    this.recommended = recommended;
    this.predicted = predicted;
    this.reason = reason;
  }

  public static SizeAdvice declined(String reason) {
    return new SizeAdvice(null, null, reason);
  }
}
