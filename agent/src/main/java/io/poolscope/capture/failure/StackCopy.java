package io.poolscope.capture.failure;

import io.poolscope.jvm.Exceptions;
import org.jspecify.annotations.Nullable;

/** What an exception and its causes say, without the exception. It is far cheaper than its text. */
final class StackCopy {
  private static final int MAX_CAUSES = 8;
  private static final int MAX_MESSAGE = 2000;

  /** As an element now, or twice as text later. */
  private static final int FRAME_BYTES = 320;

  final String className;
  final @Nullable String message;
  final StackTraceElement[] stack;
  final @Nullable StackCopy cause;

  /** A getter of the application's own was passed over. */
  final boolean isPartial;

  /** The application's getters may run only if that is asked for, which no hook may do. */
  StackCopy(Throwable thrown, boolean byGetters) {
    this(thrown, byGetters, 0);
  }

  private StackCopy(Throwable thrown, boolean byGetters, int depth) {
    className = thrown.getClass().getName();
    message = shorten(byGetters ? thrown.getMessage() : Exceptions.messageOf(thrown));
    stack = byGetters ? thrown.getStackTrace() : Exceptions.stackOf(thrown);
    Throwable next = byGetters ? thrown.getCause() : Exceptions.causeOf(thrown);
    cause = next == null || depth == MAX_CAUSES ? null : new StackCopy(next, byGetters, depth + 1);
    isPartial =
        (!byGetters && Exceptions.hasOwnGetters(thrown)) || (cause != null && cause.isPartial);
  }

  private static @Nullable String shorten(@Nullable String message) {
    return message == null || message.length() <= MAX_MESSAGE
        ? message
        : message.substring(0, MAX_MESSAGE)
            + "... ("
            + (message.length() - MAX_MESSAGE)
            + " more characters)";
  }

  int bytes() {
    return FRAME_BYTES * (stack.length + 1)
        + (message == null ? 0 : 4 * message.length())
        + (cause == null ? 0 : cause.bytes());
  }
}
