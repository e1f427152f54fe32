package io.poolscope.runtime;

import io.poolscope.jvm.JvmAccess;
import java.lang.reflect.Field;
import org.jspecify.annotations.Nullable;

/**
 * Runs on the exiting thread once all of the application's shutdown hooks have ended. The JDK has
 * ten slots that it runs in turn; one of the first is for all of those hooks together.
 */
final class LastShutdownHook {
  /** The JDK's own slots lie below. */
  private static final int FIRST_SPARE_SLOT = 4;

  private final @Nullable Runnable[] slots;
  private final Object lock;

  LastShutdownHook() throws ReflectiveOperationException {
    slots = (Runnable[]) ofShutdown("hooks");
    lock = ofShutdown("lock");
  }

  private static Object ofShutdown(String name) throws ReflectiveOperationException {
    Class<?> shutdown = Class.forName("java.lang.Shutdown");
    JvmAccess.open(shutdown);
    Field field = shutdown.getDeclaredField(name);
    field.setAccessible(true);
    return field.get(null);
  }

  /** Returns false if no slot is free. */
  boolean add(Runnable hook) {
    synchronized (lock) {
      for (int slot = slots.length - 1; slot >= FIRST_SPARE_SLOT; slot--) {
        if (slots[slot] == null) {
          slots[slot] = hook;
          return true;
        }
      }
      return false;
    }
  }

  void remove(Runnable hook) {
    synchronized (lock) {
      for (int slot = FIRST_SPARE_SLOT; slot < slots.length; slot++) {
        if (slots[slot] == hook) {
          slots[slot] = null;
        }
      }
    }
  }
}
