package io.poolscope.control.editor;

import io.poolscope.jvm.JvmAccess;
import java.lang.reflect.Field;
import java.lang.reflect.Method;

/**
 * Writes a final field through the JDK's internal Unsafe. From JDK 26, reflection refuses that in a
 * package that an agent has opened, and warns on stderr in any other.
 */
final class FinalWriter {
  private final Object unsafe;
  private final Method offsetOf;
  private final Method putInt;
  private final Method putReference;

  FinalWriter(boolean jdk8) throws ReflectiveOperationException {
    Class<?> type = Class.forName(jdk8 ? "sun.misc.Unsafe" : "jdk.internal.misc.Unsafe");
    JvmAccess.open(type);
    Field instance = type.getDeclaredField("theUnsafe");
    instance.setAccessible(true);
    unsafe = instance.get(null);
    offsetOf = type.getMethod("objectFieldOffset", Field.class);
    putInt = type.getMethod("putIntVolatile", Object.class, long.class, int.class);
    putReference = putReference(type);
  }

  private static Method putReference(Class<?> type) throws NoSuchMethodException {
    try {
      return type.getMethod("putReferenceVolatile", Object.class, long.class, Object.class);
    } catch (NoSuchMethodException beforeJava12) {
      return type.getMethod("putObjectVolatile", Object.class, long.class, Object.class);
    }
  }

  /** For an int or a reference. */
  void set(Field field, Object target, Object value) throws ReflectiveOperationException {
    boolean isInt = field.getType() == int.class;
    // Unsafe checks nothing, and a wrong type would corrupt the heap.
    if (!field.getDeclaringClass().isInstance(target)
        || !(isInt ? value instanceof Integer : field.getType().isInstance(value))) {
      throw new IllegalArgumentException(field + " cannot take this value");
    }
    (isInt ? putInt : putReference).invoke(unsafe, target, offsetOf.invoke(unsafe, field), value);
  }
}
