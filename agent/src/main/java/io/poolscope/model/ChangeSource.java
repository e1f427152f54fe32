package io.poolscope.model;

import java.util.Locale;

/** Where a change came from. */
public enum ChangeSource {
  HTTP,
  CLI,
  JMX,
  CONFIG,
  /** A step of a tuning. */
  TUNE,

  /** The application called a setter itself. */
  APPLICATION,

  /** The time of a temporary change was up. */
  EXPIRY,

  /** A temporary change was undone because the agent left. */
  DETACH,

  /** The pool did not take a change that was already in the audit file. */
  ROLLBACK;

  /** The public spelling. */
  public String id() {
    return name().toLowerCase(Locale.ROOT);
  }
}
