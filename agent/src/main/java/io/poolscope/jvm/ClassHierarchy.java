package io.poolscope.jvm;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Tells a class's family by name, so that asking loads nothing. */
public final class ClassHierarchy {
  // Made of JDK types, so that no class of the application pins the agent.
  private static final ClassValue<Map<String, Boolean>> OVERRIDDEN =
      new ClassValue<Map<String, Boolean>>() {
        @Override
        protected Map<String, Boolean> computeValue(Class<?> type) {
          return new ConcurrentHashMap<>();
        }
      };

  private ClassHierarchy() {}

  /** Whether the name of the class, or of one that it extends, ends like this. */
  public static boolean includes(Class<?> type, String nameEnd) {
    for (Class<?> c = type; c != null; c = c.getSuperclass()) {
      if (c.getName().endsWith(nameEnd)) {
        return true;
      }
    }
    return false;
  }

  public static boolean isOfJdk(Class<?> type) {
    return type.getName().startsWith("java.");
  }

  /** Whether its public method of this name, with no parameter, is the application's code. */
  public static boolean overrides(Class<?> type, String method) {
    if (isOfJdk(type)) {
      return false;
    }
    Map<String, Boolean> known = OVERRIDDEN.get(type);
    Boolean overridden = known.get(method);
    if (overridden == null) {
      overridden = lookUpOverride(type, method);
      known.put(method, overridden);
    }
    return overridden;
  }

  private static boolean lookUpOverride(Class<?> type, String method) {
    try {
      return !isOfJdk(type.getMethod(method).getDeclaringClass());
    } catch (NoSuchMethodException | SecurityException | LinkageError unknown) {
      return true;
    }
  }
}
