package io.poolscope.pool;

/** Tells a class's family by name, so that asking loads nothing. */
final class Lineage {
  private Lineage() {}

  /** Whether the name of the class, or of one that it extends, ends like this. */
  static boolean includes(Class<?> type, String nameEnd) {
    for (Class<?> c = type; c != null; c = c.getSuperclass()) {
      if (c.getName().endsWith(nameEnd)) {
        return true;
      }
    }
    return false;
  }
}
