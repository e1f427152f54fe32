package io.poolscope.output.json;

import io.poolscope.model.Prediction;
import io.poolscope.model.SizeAdvice;
import org.jspecify.annotations.Nullable;

/** The sizes that would meet a wait aim. */
public final class AdviceJson extends Document {
  public @Nullable SettingsJson recommended;
  public Predicted predicted = new Predicted();
  public @Nullable Range range;
  public @Nullable String reason;

  AdviceJson() {}

  public AdviceJson(SizeAdvice advice) {
    recommended = advice.recommended == null ? null : new SettingsJson(advice.recommended);
    predicted = new Predicted(advice.predicted);
    range = advice.range == null ? null : new Range(advice.range);
    reason = advice.reason;
  }

  public static final class Range extends Document {
    public @Nullable Integer from;
    public @Nullable Integer to;

    Range() {}

    Range(SizeAdvice.Range range) {
      from = range.from;
      to = range.to;
    }
  }

  public static final class Predicted extends Document {
    public @Nullable Double waitP95Millis;
    public @Nullable Double rejectedShare;
    public @Nullable Double utilization;
    public @Nullable Integer largestQueue;

    Predicted() {}

    Predicted(@Nullable Prediction predicted) {
      if (predicted != null) {
        waitP95Millis = rounded(predicted.waitP95Millis);
        rejectedShare = rounded(predicted.rejectedShare);
        utilization = rounded(predicted.utilization);
        largestQueue = predicted.largestQueue;
      }
    }
  }
}
