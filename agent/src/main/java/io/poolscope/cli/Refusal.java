package io.poolscope.cli;

/** Ends a command with a status, and a message that gives the cause and the remedy. */
final class Refusal extends RuntimeException {
  private static final long serialVersionUID = 1L;

  final int status;

  private Refusal(int status, String message) {
    super(message);
    this.status = status;
  }

  /** The target is unreachable, or said no. */
  Refusal(String message) {
    this(Tool.REFUSED, message);
  }

  static Refusal wrongUsage(String message) {
    return new Refusal(Tool.WRONG_USAGE, message);
  }
}
