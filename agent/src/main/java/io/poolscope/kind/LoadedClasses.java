package io.poolscope.kind;

import java.util.ArrayList;
import java.util.List;

/** The classes that the JVM had before the weaving. It pins them, so keep it for a moment only. */
public final class LoadedClasses {
  private final Class<?>[] classes;

  public LoadedClasses(Class<?>[] classes) {
    this.classes = classes;
  }

  /** Those whose names end so, which includes shaded copies. */
  public List<Class<?>> endingIn(String end) {
    List<Class<?>> found = new ArrayList<>();
    for (Class<?> type : classes) {
      if (type.getName().endsWith(end)) {
        found.add(type);
      }
    }
    return found;
  }

  /** The internal names of the class and of its subclasses. */
  public List<String> familyOf(Class<?> parent) {
    List<String> names = new ArrayList<>();
    for (Class<?> type : classes) {
      if (parent.isAssignableFrom(type)) {
        names.add(type.getName().replace('.', '/'));
      }
    }
    return names;
  }
}
