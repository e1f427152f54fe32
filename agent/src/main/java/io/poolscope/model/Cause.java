package io.poolscope.model;

import java.util.Locale;

/** Where the workers' time goes. */
public enum Cause {
  CPU,
  DB_CONNECTION,
  DB_QUERY,
  CLIENT_CONNECTION,
  REMOTE_CALL,
  LOCK,
  SUBTASK,
  SLEEP,
  DISK,
  GC,
  UNKNOWN;

  /** The public spelling. */
  public String id() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
