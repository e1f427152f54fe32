package io.poolscope.config;

/** Why a document cannot be used. The message holds no secret, and ends a sentence. */
public final class BadConfiguration extends Exception {
  private static final long serialVersionUID = 1L;

  /**
   * The server is down or refuses, so that asking it as often as ever would only add to its
   * trouble.
   */
  final boolean callsForPause;

  BadConfiguration(String cause) {
    this(cause, false);
  }

  BadConfiguration(String cause, boolean callsForPause) {
    super(cause, null, false, false);
    this.callsForPause = callsForPause;
  }

  BadConfiguration(int line, String cause) {
    this("line " + line + ": " + cause);
  }
}
