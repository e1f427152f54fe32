package io.poolscope.stacks;

import io.poolscope.jvm.JvmAccess;
import io.poolscope.model.Framework;
import java.util.Arrays;

/**
 * Finds the framework among the loaded classes. It starts the application, so the looks can come
 * ever further apart.
 */
final class FrameworkSearch {
  private Framework found = Framework.NONE;
  private long ticks;

  /** Once a tick. */
  Framework look() {
    if (found == Framework.NONE && Long.bitCount(++ticks) == 1) {
      Class<?>[] loaded = JvmAccess.loadedClasses();
      found =
          Arrays.stream(Framework.values())
              .filter(
                  framework ->
                      Arrays.stream(loaded)
                          .anyMatch(type -> type.getName().equals(framework.mainClass)))
              .findFirst()
              .orElse(Framework.NONE);
    }
    return found;
  }
}
