package io.poolscope.tune;

/** Ends a tuning, wherever its method has got to. The message is a sentence on why. */
final class Stop extends RuntimeException {
  private static final long serialVersionUID = 1L;

  enum Why {
    /** The pool keeps the size that it has. */
    TIME_IS_UP,
    /** By a person, or because nobody has renewed it. */
    ASKED,
    /** Somebody else has changed the pool. */
    GAVE_WAY,
    /** The pool has ended, or refused a step. It may be tried again. */
    FAILED,
    /** The configuration has another goal for the pool, or a size. */
    REPLACED,
    /** The configuration no longer sizes the pool, which goes back to its own size. */
    WITHDRAWN,
    /** The agent leaves, and undoes all temporary changes by itself. */
    LEAVING
  }

  final Why why;

  Stop(Why why, String message) {
    super(message, null, false, false);
    this.why = why;
  }
}
