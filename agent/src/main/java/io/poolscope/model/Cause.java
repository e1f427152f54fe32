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
  RATE_LIMIT,
  CHILD_PROCESS,
  LOGGING,
  GC,
  UNKNOWN;

  /** The public spelling. */
  public String id() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  /** Threads that queue for one of these show that it is the limit, whatever the rest do. */
  public boolean isSharedResource() {
    return this == DB_CONNECTION || this == CLIENT_CONNECTION || this == LOCK;
  }

  /** More threads would only wait behind it. */
  public boolean isLimit() {
    return isSharedResource() || this == RATE_LIMIT || this == LOGGING;
  }
}
