package io.poolscope.capture.threadlocal;

import io.poolscope.jvm.WeakTable;
import io.poolscope.memory.Store;
import org.jspecify.annotations.Nullable;

/** The ThreadLocals that tasks use. Any thread may ask. */
final class WatchedThreadLocals {
  private static final int KEY_BYTES = 640;

  private final WeakTable<WatchedThreadLocal> keys =
      new WeakTable<>(1024, Store.THREADLOCALS, KEY_BYTES);

  /** Some of the keys again, by the ThreadLocal's own hash. Racy: a key says whose it is. */
  private final @Nullable WatchedThreadLocal[] cache = new WatchedThreadLocal[512];

  /** The JDK's own subclasses, one to each read lock, are not. */
  static boolean isWatched(Object threadLocal) {
    Class<?> type = threadLocal.getClass();
    return type.getClassLoader() != null || type.getName().startsWith("java.lang.");
  }

  /** Null for one that is not watched, or new and without room. */
  @Nullable WatchedThreadLocal of(Object threadLocal, int hash, Room room) {
    int slot = hash & (cache.length - 1);
    WatchedThreadLocal key = cache[slot];
    if (key != null && key.get() == threadLocal) {
      return key;
    }
    key = isWatched(threadLocal) ? keys.find(threadLocal) : null;
    if (key == null && keys.size() < room.entries && isWatched(threadLocal)) {
      key = keys.addIfAbsent(threadLocal, new WatchedThreadLocal(threadLocal, hash));
    }
    if (key != null) {
      cache[slot] = key;
    }
    return key;
  }

  boolean isCrowded() {
    return keys.size() >= Room.FOR_CACHES.entries / 2;
  }

  void sweep() {
    keys.sweep();
  }
}
