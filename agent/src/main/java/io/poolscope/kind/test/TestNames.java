package io.poolscope.kind.test;

import static io.poolscope.jvm.PrivateFields.read;

import io.poolscope.jvm.ClassHierarchy;
import org.jspecify.annotations.Nullable;

/** Reads Class.method from a framework's own objects, and calls no method of them. */
final class TestNames {
  private static final int MAX_NAME = 300;

  private TestNames() {}

  /** Null for what is no one test, such as a class with its set-up. */
  static @Nullable String of(Object description) {
    Class<?> type = description.getClass();
    if (type.getName().endsWith(".NodeTestTask")) {
      return ofPlatform(read(description, "testDescriptor"));
    }
    if (type.getName().equals("org.junit.runner.Description")) {
      return ofJunit4(read(description, "fDisplayName"));
    }
    if (ClassHierarchy.includes(type, "junit.framework.TestCase")) {
      return joined(type.getName(), read(description, "fName"));
    }
    Object method = read(description, "tm");
    return ofTestNg(method != null ? method : description);
  }

  /** A dynamic test with a source of its own goes by the method that made it. */
  private static @Nullable String ofPlatform(@Nullable Object descriptor) {
    for (Object node = descriptor; node != null; node = read(node, "parent")) {
      Object source = read(node, "source");
      if (source != null && source.getClass().getName().endsWith(".MethodSource")) {
        return joined(read(source, "className"), read(source, "methodName"));
      }
    }
    return null;
  }

  /** It is spelled method(Class), or method[parameters](Class). */
  private static @Nullable String ofJunit4(@Nullable Object displayName) {
    String text = displayName instanceof String ? (String) displayName : "";
    int open = text.lastIndexOf('(');
    if (open <= 0 || !text.endsWith(")")) {
      return null;
    }
    int parameters = text.indexOf('[');
    return joined(
        text.substring(open + 1, text.length() - 1),
        text.substring(0, parameters > 0 && parameters < open ? parameters : open));
  }

  /** An inherited method goes by the class that is tested. */
  private static @Nullable String ofTestNg(Object method) {

    Object tested = read(read(method, "m_testClass"), "m_testClass");
    Object owner = tested instanceof Class ? tested : read(method, "m_methodClass");
    return joined(
        owner instanceof Class ? ((Class<?>) owner).getName() : null, read(method, "m_methodName"));
  }

  private static @Nullable String joined(@Nullable Object className, @Nullable Object method) {
    if (!(className instanceof String) || !(method instanceof String)) {
      return null;
    }
    String name = className + "." + method;
    return name.substring(0, Math.min(name.length(), MAX_NAME));
  }
}
