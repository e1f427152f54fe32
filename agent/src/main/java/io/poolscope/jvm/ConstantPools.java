package io.poolscope.jvm;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;

/** Reads a loaded class's constants from the JVM, so that its class loader is not asked. */
public final class ConstantPools {
  private ConstantPools() {}

  /** Every constant that this getter of the JDK's ConstantPool can read. */
  public static List<Object> entries(Class<?> type, String getter)
      throws ReflectiveOperationException {
    JvmAccess.open(Class.class);
    Method getPool = Class.class.getDeclaredMethod("getConstantPool");
    getPool.setAccessible(true);
    JvmAccess.open(getPool.getReturnType());
    Object pool = getPool.invoke(type);
    Method entryAt = getPool.getReturnType().getMethod(getter, int.class);
    int size = (Integer) getPool.getReturnType().getMethod("getSize").invoke(pool);
    List<Object> entries = new ArrayList<>();
    for (int i = 1; i < size; i++) {
      try {
        entries.add(entryAt.invoke(pool, i));
      } catch (InvocationTargetException ignored) {
        // This constant is of another kind, and JDK 8 has no other way to ask.
      }
    }
    return entries;
  }
}
