package io.poolscope.model;

import java.util.Locale;

/** How bad a finding is, mildest first. */
public enum Severity {
  INFO,
  WARNING,
  CRITICAL;

  /** The public spelling. */
  public String id() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
