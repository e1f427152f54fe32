package io.poolscope.record.local;

import io.poolscope.pool.Fields;
import java.lang.ref.Reference;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Reads a thread's ThreadLocal values out of its maps. Unlike get(), that creates no entry. */
final class Slots {
  private Slots() {}

  static @Nullable Object valueOf(Object threadLocal, int hash) {
    Object[] table = table(Thread.currentThread(), threadLocal instanceof InheritableThreadLocal);
    for (int probe = 0; probe < table.length; probe++) {
      Reference<?> entry = (Reference<?>) table[(hash + probe) & (table.length - 1)];
      if (entry == null) {
        break;
      }
      if (entry.get() == threadLocal) {
        return Fields.read(entry, "value");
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
      Object value = Fields.read(entry, "value");
      if (key != null && value != null) {
        action.accept(key, value);
      }
    }
  }

  private static Object[] table(Thread thread, boolean inheritable) {
    Object table =
        Fields.read(
            Fields.read(thread, inheritable ? "inheritableThreadLocals" : "threadLocals"), "table");
    return table == null ? new Object[0] : (Object[]) table;
  }
}
