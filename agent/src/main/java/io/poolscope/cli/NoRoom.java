package io.poolscope.cli;

/** The agent would not fit in the JVM, which answers diagnostic commands all the same. */
final class NoRoom extends CommandRefused {
  private static final long serialVersionUID = 1L;

  NoRoom(String message) {
    super(message);
  }
}
