package io.poolscope.model;

/** Nothing was changed. The message gives the cause and the remedy. */
public final class ChangeRefused extends RuntimeException {
  private static final long serialVersionUID = 1L;

  /** The kinds of refusal, each with its HTTP status. */
  public enum Why {
    INVALID(400),
    CONTROL_OFF(403),
    UNKNOWN(404),
    IMPOSSIBLE(409),
    NEEDS_FORCE(409),
    /** The pool no longer has the settings that the caller expected. */
    STALE(409),

    /** The same request may work later. */
    UNAVAILABLE(503);

    public final int status;

    Why(int status) {
      this.status = status;
    }
  }

  public final Why why;

  public ChangeRefused(Why why, String message) {
    super(message, null, false, false);
    this.why = why;
  }
}
