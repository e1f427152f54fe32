package io.poolscope.capture.failure;

import io.poolscope.jvm.Frames;
import org.jspecify.annotations.Nullable;

/** An exception's stack and causes as text, with and without the messages, which can hold data. */
final class StackText {
  static final StackText NONE = new StackText(null, "", "");

  static final int USUAL_BYTES = 32_768;

  private static final int MAX_FRAMES = 128;

  final @Nullable String message;
  final String withMessages;
  final String withoutMessages;

  private StackText(@Nullable String message, String withMessages, String withoutMessages) {
    this.message = message;
    this.withMessages = withMessages;
    this.withoutMessages = withoutMessages;
  }

  static StackText of(StackCopy thrown) {
    StringBuilder with = new StringBuilder();
    StringBuilder without = new StringBuilder();
    StackTraceElement[] enclosing = {};
    for (StackCopy next = thrown; next != null; next = next.cause) {
      String head = (next == thrown ? "" : "\nCaused by: ") + next.className;
      String frames = frames(next.stack, enclosing);
      with.append(head).append(next.message == null ? "" : ": " + next.message).append(frames);
      without.append(head).append(frames);
      enclosing = next.stack;
    }
    return new StackText(thrown.message, with.toString(), without.toString());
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

  StackText withoutMessages() {
    return new StackText(null, withoutMessages, withoutMessages);
  }

  int bytes() {
    return 2 * (withMessages.length() + withoutMessages.length());
  }
}
