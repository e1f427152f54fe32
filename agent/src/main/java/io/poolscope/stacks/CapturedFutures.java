package io.poolscope.stacks;

import io.poolscope.jvm.Frames;
import io.poolscope.jvm.JvmAccess;
import io.poolscope.jvm.PrivateFields;
import io.poolscope.task.TaskType;
import io.poolscope.task.Tasks;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;

/** The futures and latches that a task holds, and so might complete. */
final class CapturedFutures {
  private CapturedFutures() {}

  static List<Object> direct(List<Object> layers) {
    List<Object> held = new ArrayList<>();
    for (Object layer : layers) {
      for (Object value : values(layer)) {
        if (value instanceof CompletableFuture || value instanceof CountDownLatch) {
          held.add(value);
        }
      }
    }
    return held;
  }

  /** Through one of the application's objects, such as a request or a lambda's {@code this}. */
  static List<Object> indirect(List<Object> layers) {
    List<Object> held = direct(values(layers.get(layers.size() - 1)));
    held.removeIf(CountDownLatch.class::isInstance);
    return held;
  }

  /** In the static fields of the class that holds the task's code. */
  static List<Object> shared(Object task, TaskType type) {
    List<Object> layers = Tasks.layers(task);
    Class<?> lambdaHost = type.holder();
    Class<?> home = lambdaHost == null ? layers.get(layers.size() - 1).getClass() : lambdaHost;
    List<Object> held = new ArrayList<>();
    if (!Frames.isJdk(home.getName()) && JvmAccess.isInitialized(home)) {
      for (Field field : PrivateFields.declaredBy(home)) {
        Object value =
            Modifier.isStatic(field.getModifiers()) ? PrivateFields.read(null, field) : null;
        if (value instanceof CompletableFuture) {
          held.add(value);
        }
      }
    }
    return held;
  }

  private static List<Object> values(Object owner) {
    List<Object> values = new ArrayList<>();
    if (!Frames.isJdk(owner.getClass().getName())) {
      for (Field field : PrivateFields.of(owner.getClass())) {
        Object value = field.getType().isPrimitive() ? null : PrivateFields.read(owner, field);
        if (value != null) {
          values.add(value);
        }
      }
    }
    return values;
  }
}
