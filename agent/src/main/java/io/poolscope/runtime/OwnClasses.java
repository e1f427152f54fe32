package io.poolscope.runtime;

import io.poolscope.log.Log;
import io.poolscope.weave.ClassGraph;
import java.io.IOException;

/**
 * Initializes the agent's classes while there is room. Left to its first use, that could fall into
 * a moment when the heap or a thread's stack is full, and the class would be unusable for good.
 */
final class OwnClasses {
  private OwnClasses() {}

  /** Every class that the root can come to use, apart from the given packages of the agent. */
  static void initialize(Class<?> root, String... except) {
    try {
      for (String name : ClassGraph.withInitializer(root, each -> isWanted(each, except))) {
        initialize(name);
      }
    } catch (IOException | OutOfMemoryError failure) {
      Log.debug("Could not list the agent's classes", failure);
    }
  }

  private static boolean isWanted(String name, String[] except) {
    boolean wanted = name.startsWith("io.poolscope.") && !name.startsWith("io.poolscope.shaded.");
    for (String part : except) {
      wanted &= !name.startsWith("io.poolscope." + part + ".");
    }
    return wanted;
  }

  private static void initialize(String name) {
    try {
      Class.forName(name);
    } catch (ClassNotFoundException | LinkageError moduleIsMissing) {
      Log.debug("Could not initialize " + name, moduleIsMissing);
    }
  }
}
