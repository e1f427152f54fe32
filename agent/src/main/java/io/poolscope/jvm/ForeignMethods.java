package io.poolscope.jvm;

import java.lang.reflect.Method;

/** Calls public methods of pool classes that the agent cannot be compiled against. */
public final class ForeignMethods {
  private ForeignMethods() {}

  public static void setInt(Object pool, String name, int value)
      throws ReflectiveOperationException {
    call(pool, pool.getClass().getMethod(name, int.class), value);
  }

  /** Only for a getter of a library's final class that is known to take no lock. */
  public static <T> T get(Object pool, String name, Class<T> type) {
    try {
      return type.cast(call(pool, pool.getClass().getMethod(name)));
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(e);
    }
  }

  public static Object call(Object pool, Method method, Object... arguments)
      throws ReflectiveOperationException {
    // The method may be an override in a class that is not public.
    JvmAccess.open(method.getDeclaringClass());
    method.setAccessible(true);
    return method.invoke(pool, arguments);
  }
}
