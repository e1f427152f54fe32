package io.poolscope.capture.failure;

import io.poolscope.gauge.ApplicationCalls;
import org.jspecify.annotations.Nullable;

/** One failure's text, to which the exception's own getters may add later, outside the hook. */
final class FailureText {
  private volatile StackText text = StackText.NONE;

  /** Until it is spelled out, which most never need. */
  private volatile @Nullable StackCopy copy;

  /** Kept until the next snapshot, if its own getters have more to tell. */
  private volatile @Nullable Throwable unasked;

  /** Of no failure. */
  FailureText() {}

  FailureText(Throwable thrown) {
    StackCopy made = new StackCopy(thrown, false);
    copy = made;
    unasked = made.isPartial ? thrown : null;
  }

  int bytes() {
    StackCopy unspelled = copy;
    return unspelled == null ? text.bytes() : unspelled.bytes();
  }

  /** For one that is kept long, since the text is smaller. */
  FailureText spelledOut() {
    StackCopy unspelled = copy;
    if (unspelled != null) {
      text = StackText.of(unspelled);
      copy = null;
    }
    return this;
  }

  /** Not for a hook. */
  StackText get() {
    spelledOut();
    Throwable thrown = unasked;
    if (thrown != null) {
      releaseException();
      // An answer that comes late is still taken.
      ApplicationCalls.ask(
          thrown, "getMessage", () -> text = StackText.of(new StackCopy(thrown, true)));
    }
    return text;
  }

  void releaseException() {
    unasked = null;
  }
}
