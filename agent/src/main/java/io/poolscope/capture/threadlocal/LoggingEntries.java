package io.poolscope.capture.threadlocal;

import io.poolscope.jvm.PrivateFields;
import java.util.ConcurrentModificationException;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Reads the keys of an MDC, however its library keeps them, and a hash of each value. It calls only
 * the JDK's own maps.
 */
final class LoggingEntries {
  private static final int MAX_ENTRIES = 64;
  private static final int MAX_KEY_LENGTH = 100;

  private LoggingEntries() {}

  /** Empty for a value that is no such map. */
  static Map<String, Integer> of(Object context) {
    Map<String, Integer> entries = new HashMap<>();
    Object inner =
        context.getClass().getClassLoader() == null ? PrivateFields.read(context, "m") : null;
    Object map = inner != null ? inner : context;
    try {
      if (map instanceof Map && ValueSummary.isSafeCollection(map)) {
        for (Map.Entry<?, ?> entry : ((Map<?, ?>) map).entrySet()) {
          add(entry.getKey(), entry.getValue(), entries);
        }
      } else if (map instanceof Object[]) {
        // Log4j's: the size, and then keys and values in turn.
        Object[] array = (Object[]) map;
        for (int i = 1; i + 1 < array.length; i += 2) {
          add(array[i], array[i + 1], entries);
        }
      } else if (map.getClass().getClassLoader() != null) {
        addColumns(PrivateFields.read(map, "keys"), PrivateFields.read(map, "values"), entries);
      }
    } catch (ConcurrentModificationException sharedWithAnotherThread) {
      entries.clear();
    }
    return entries;
  }

  private static void addColumns(
      @Nullable Object keys, @Nullable Object values, Map<String, Integer> entries) {
    if (keys instanceof Object[] && values instanceof Object[]) {
      for (int i = 0; i < Math.min(((Object[]) keys).length, ((Object[]) values).length); i++) {
        add(((Object[]) keys)[i], ((Object[]) values)[i], entries);
      }
    }
  }

  private static void add(
      @Nullable Object key, @Nullable Object value, Map<String, Integer> entries) {
    if (key instanceof String && value != null && entries.size() < MAX_ENTRIES) {
      String name = (String) key;
      entries.put(
          name.substring(0, Math.min(name.length(), MAX_KEY_LENGTH)),
          value instanceof String ? value.hashCode() : System.identityHashCode(value));
    }
  }
}
