package io.poolscope.control.editor;

import io.poolscope.jvm.PrivateFields;
import java.lang.reflect.Field;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Makes the current thread look like one of a pool's workers while a setter runs. A higher core
 * starts workers on the caller's thread, and most factories let them inherit from it: they would be
 * daemons without a context class loader. The JVM has counted this thread as a daemon at its start,
 * so a setter that hangs does not keep the JVM alive.
 */
final class WorkerAttributes {
  private static final String[] INHERITED = {"daemon", "priority", "group"};

  private final Thread self = Thread.currentThread();
  private final Map<Field, Object> own = new HashMap<>();

  void imitate(List<Thread> workers) throws ReflectiveOperationException {
    self.setContextClassLoader(ClassLoader.getSystemClassLoader());
    for (Thread worker : workers) {
      if (worker.isAlive() && !worker.getClass().getName().endsWith("VirtualThread")) {
        self.setContextClassLoader(worker.getContextClassLoader());
        copyFields(holder(worker));
        return;
      }
    }
  }

  void stop() throws ReflectiveOperationException {
    self.setContextClassLoader(null);
    for (Map.Entry<Field, Object> field : own.entrySet()) {
      FinalFields.set(field.getKey(), holder(self), field.getValue());
    }
  }

  private void copyFields(Object from) throws ReflectiveOperationException {
    Object to = holder(self);
    for (String name : INHERITED) {
      Field field = PrivateFields.find(to.getClass(), name);
      Object value = field == null ? null : field.get(from);
      if (field != null && value != null && FinalFields.isWritable(field)) {
        own.put(field, field.get(to));
        FinalFields.set(field, to, value);
      }
    }
  }

  /** From JDK 19 these fields stand in an object of their own. */
  private static Object holder(Thread thread) {
    Field field = PrivateFields.find(Thread.class, "holder");
    Object holder = field == null ? null : PrivateFields.read(thread, field);
    return holder == null ? thread : holder;
  }
}
