package io.poolscope.cli;

/** The JVM cannot hold the agent, and answers diagnostic commands all the same. */
final class NoRoom extends CommandRefused {
  private static final long serialVersionUID = 1L;

  NoRoom(String message) {
    super(message);
  }
}
