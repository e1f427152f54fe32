package io.poolscope.model;

import java.util.List;
import java.util.Locale;

/** The one answer about the whole JVM, which every view repeats. */
public enum Verdict {
  CRITICAL,
  WARNING,
  TOO_EARLY,
  UNCLEAR,
  /** Every thread was looked at, and nothing is wrong. */
  HEALTHY;

  /** Resolved findings do not count. */
  public static Verdict of(List<Finding> findings, Doubts doubts) {
    Severity worst = Severity.INFO;
    for (Finding finding : findings) {
      if (finding.resolvedMillis == null && finding.severity.compareTo(worst) > 0) {
        worst = finding.severity;
      }
    }
    if (worst != Severity.INFO) {
      return worst == Severity.CRITICAL ? CRITICAL : WARNING;
    }
    if (!doubts.tooEarly.isEmpty()) {
      return TOO_EARLY;
    }
    return doubts.unclear.isEmpty() ? HEALTHY : UNCLEAR;
  }

  /** The public spelling. */
  public String id() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
