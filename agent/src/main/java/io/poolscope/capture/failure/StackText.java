package io.poolscope.capture.failure;

import io.poolscope.jvm.Exceptions;
import io.poolscope.jvm.Frames;
import org.jspecify.annotations.Nullable;

/** An exception's stack and causes as text, with and without the messages, which can hold data. */
final class StackText {
  static final StackText NONE = new StackText(null, "", "", false);

  static final int USUAL_BYTES = 32_768;

  private static final int MAX_CAUSES = 8;
  private static final int MAX_FRAMES = 128;
  private static final int MAX_MESSAGE = 2000;

  final @Nullable String message;
  final String withMessages;
  final String withoutMessages;

  /** A getter of the application's own was passed over. */
  final boolean isPartial;

  private StackText(
      @Nullable String message, String withMessages, String withoutMessages, boolean isPartial) {
    this.isPartial = isPartial;
    this.message = message;
    this.withMessages = withMessages;
    this.withoutMessages = withoutMessages;
  }

  /** The application's getters may run only if that is asked for, which no hook may do. */
  static StackText of(Throwable thrown, boolean byGetters) {
    boolean partial = false;
    String firstMessage = null;
    StringBuilder with = new StringBuilder();
    StringBuilder without = new StringBuilder();
    StackTraceElement[] enclosing = {};
    Throwable next = thrown;
    for (int depth = 0; next != null && depth <= MAX_CAUSES; depth++) {
      partial |= !byGetters && Exceptions.hasOwnGetters(next);
      String head = (depth == 0 ? "" : "\nCaused by: ") + next.getClass().getName();
      String message = shorten(byGetters ? next.getMessage() : Exceptions.messageOf(next));
      firstMessage = depth == 0 ? message : firstMessage;
      StackTraceElement[] stack = byGetters ? next.getStackTrace() : Exceptions.stackOf(next);
      String frames = frames(stack, enclosing);
      with.append(head).append(message == null ? "" : ": " + message).append(frames);
      without.append(head).append(frames);
      enclosing = stack;
      next = byGetters ? next.getCause() : Exceptions.causeOf(next);
    }
    return new StackText(firstMessage, with.toString(), without.toString(), partial);
  }

  private static String frames(StackTraceElement[] stack, StackTraceElement[] enclosing) {
    int own = stack.length;
    for (int other = enclosing.length;
        own > 1 && other > 0 && stack[own - 1].equals(enclosing[other - 1]);
        other--) {
      own--;
    }
    int shown = Math.min(own, MAX_FRAMES);
    StringBuilder text = new StringBuilder();
    for (int i = 0; i < shown; i++) {
      text.append("\n\tat ").append(Frames.spell(stack[i]));
    }
    return shown == stack.length
        ? text.toString()
        : text + "\n\t... " + (stack.length - shown) + " more";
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
    return 2 * (withMessages.length() + withoutMessages.length());
  }
}
