package io.poolscope.cli;

/** An agent did not answer, so whether it has done what it was asked is unknown. */
final class NoAnswer extends CommandRefused {
  private static final long serialVersionUID = 1L;

  NoAnswer(String message) {
    super(message);
  }
}
