package io.poolscope.cli;

/** Ends a command with a status, and a message that gives the cause and the remedy. */
class CommandRefused extends RuntimeException {
  private static final long serialVersionUID = 1L;

  final int status;

  private CommandRefused(int status, String message) {
    super(message);
    this.status = status;
  }

  /** The target is unreachable, or said no. */
  CommandRefused(String message) {
    this(Tool.REFUSED, message);
  }

  static CommandRefused wrongUsage(String message) {
    return new CommandRefused(Tool.WRONG_USAGE, message);
  }
}
