package io.poolscope.task;

import io.poolscope.jvm.HotFields;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.FutureTask;
import org.jspecify.annotations.Nullable;

/**
 * The wrappers that one task had, and its type. The next task of its pool most likely has the same,
 * and in a service the tables that would tell have left the CPU's caches by then. It is only a
 * hint: a task that differs is looked up as usual.
 */
public final class Trail {
  public static final Trail NONE = new Trail(new TaskShape[0], TaskType.OTHER);

  public final TaskType type;

  private final TaskShape[] shapes;

  private Trail(TaskShape[] shapes, TaskType type) {
    this.shapes = shapes;
    this.type = type;
  }

  public static Trail of(Object task, TaskType type) {
    List<TaskShape> shapes = new ArrayList<>();
    for (Object layer : Tasks.layers(task)) {
      TaskShape shape =
          layer instanceof FutureTask || layer.getClass() == HotFields.RUNNABLE_ADAPTER
              ? null
              : Tasks.shapeOf(layer.getClass(), false);
      if (shape != null) {
        shapes.add(shape);
      }
    }
    return new Trail(shapes.toArray(new TaskShape[0]), type);
  }

  @Nullable TaskShape shapeOf(Class<?> taskClass, boolean learn) {
    for (TaskShape shape : shapes) {
      if (shape.get() == taskClass) {
        return shape;
      }
    }
    return Tasks.shapeOf(taskClass, learn);
  }
}
