package io.poolscope.capture.threadlocal;

import io.poolscope.jvm.PrivateFields;
import java.lang.invoke.MethodHandle;
import java.lang.ref.Reference;
import java.util.Objects;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Reads a thread's ThreadLocal values out of its maps. Unlike get(), that creates no entry. */
final class ThreadLocalMaps {
  private static final MethodHandle PLAIN =
      PrivateFields.getter(Thread.class, "threadLocals", Object.class);
  private static final MethodHandle INHERITABLE =
      PrivateFields.getter(Thread.class, "inheritableThreadLocals", Object.class);
  private static final Class<?> MAP = typeOf(Thread.class, "threadLocals");
  private static final MethodHandle TABLE = PrivateFields.getter(MAP, "table", Object[].class);
  private static final MethodHandle VALUE =
      PrivateFields.getter(typeOf(MAP, "table").getComponentType(), "value", Object.class);
  private static final MethodHandle HASH =
      PrivateFields.getter(ThreadLocal.class, "threadLocalHashCode", int.class);
  private static final Object[] NO_ENTRIES = {};

  private ThreadLocalMaps() {}

  static int hashOf(Object threadLocal) {
    try {
      return (int) HASH.invokeExact(threadLocal);
    } catch (Throwable e) {
      throw PrivateFields.unchecked(e);
    }
  }

  static @Nullable Object valueOf(Object threadLocal, int hash) {
    Object[] table = table(Thread.currentThread(), threadLocal instanceof InheritableThreadLocal);
    for (int probe = 0; probe < table.length; probe++) {
      Reference<?> entry = (Reference<?>) table[(hash + probe) & (table.length - 1)];
      if (entry == null) {
        break;
      }
      if (entry.get() == threadLocal) {
        return valueIn(entry);
      }
    }
    return null;
  }

  /**
   * Each ThreadLocal with its value. Another thread's map may be changing, which can only hide
   * some.
   */
  static void forEach(Thread thread, boolean inheritable, BiConsumer<Object, Object> action) {
    for (Object entry : table(thread, inheritable)) {
      Object key = entry == null ? null : ((Reference<?>) entry).get();
      Object value = entry == null ? null : valueIn(entry);
      if (key != null && value != null) {
        action.accept(key, value);
      }
    }
  }

  private static Object[] table(Object thread, boolean inheritable) {
    try {
      Object map =
          inheritable
              ? (Object) INHERITABLE.invokeExact(thread)
              : (Object) PLAIN.invokeExact(thread);
      Object[] table = map == null ? null : (Object[]) TABLE.invokeExact(map);
      return table == null ? NO_ENTRIES : table;
    } catch (Throwable e) {
      throw PrivateFields.unchecked(e);
    }
  }

  private static @Nullable Object valueIn(Object entry) {
    try {
      return (Object) VALUE.invokeExact(entry);
    } catch (Throwable e) {
      throw PrivateFields.unchecked(e);
    }
  }

  private static Class<?> typeOf(Class<?> owner, String field) {
    return Objects.requireNonNull(PrivateFields.find(owner, field), field).getType();
  }
}
