package io.poolscope.pool.set;

import io.poolscope.pool.JvmAccess;
import java.lang.reflect.Method;

/** Calls public methods of pool classes that the agent cannot be compiled against. */
final class ForeignMethods {
  private ForeignMethods() {}

  static void setInt(Object pool, String name, int value) throws ReflectiveOperationException {
    call(pool, pool.getClass().getMethod(name, int.class), value);
  }

  static void call(Object pool, Method method, Object... arguments)
      throws ReflectiveOperationException {
    // The method may be an override in a class that is not public.
    JvmAccess.open(method.getDeclaringClass());
    method.setAccessible(true);
    method.invoke(pool, arguments);
  }
}
