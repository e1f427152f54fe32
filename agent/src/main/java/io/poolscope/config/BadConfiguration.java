package io.poolscope.config;

/** Why a document cannot be used. The message holds no secret, and ends a sentence. */
public final class BadConfiguration extends Exception {
  private static final long serialVersionUID = 1L;

  BadConfiguration(String cause) {
    super(cause, null, false, false);
  }

  BadConfiguration(int line, String cause) {
    this("line " + line + ": " + cause);
  }
}
