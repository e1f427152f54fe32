package io.poolscope.model;

import java.util.regex.Pattern;

/** Pool names that hold a number which differs from start to start, or from replica to replica. */
public final class CountedNames {
  private static final Pattern NUMBER_OR_ADDRESS =
      Pattern.compile("-(\\d+(\\.\\d+){3}-)?\\d+(?=-thread)");

  private CountedNames() {}

  /**
   * What a pool is called whose threads are called so. Such a name, in a command or the
   * configuration, stands for that pool.
   */
  public static String withoutNumber(String name) {
    return NUMBER_OR_ADDRESS.matcher(name).replaceAll("");
  }
}
