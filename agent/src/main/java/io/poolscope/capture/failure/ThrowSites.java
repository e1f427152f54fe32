package io.poolscope.capture.failure;

import io.poolscope.jvm.Exceptions;
import io.poolscope.jvm.Frames;
import org.jspecify.annotations.Nullable;

/** Finds the line by which a failure is told from others. */
final class ThrowSites {
  private static final String[] ASSERTION_LIBRARIES = {
    "org.junit.",
    "junit.framework.",
    "org.opentest4j.",
    "org.testng.",
    "org.assertj.",
    "org.hamcrest.",
    "com.google.common.truth.",
    "kotlin.test."
  };

  private ThrowSites() {}

  /**
   * The first outside the JDK. All assertions of a library fail at one line of it, so that is
   * passed over.
   */
  static @Nullable StackTraceElement of(Throwable thrown) {
    StackTraceElement[] stack = Exceptions.stackOf(thrown);
    for (int i = 0; thrown instanceof AssertionError && i < stack.length; i++) {
      String owner = stack[i].getClassName();
      if (!Frames.isJdk(owner) && !isOfAssertions(owner)) {
        return stack[i];
      }
    }
    return Frames.firstOutsideJdk(stack);
  }

  private static boolean isOfAssertions(String className) {
    for (String library : ASSERTION_LIBRARIES) {
      if (className.startsWith(library)) {
        return true;
      }
    }
    return false;
  }
}
