package io.poolscope.task;

import io.poolscope.jvm.ClassHierarchy;
import io.poolscope.jvm.HotFields;
import io.poolscope.jvm.PrivateFields;
import io.poolscope.jvm.WeakTable;
import io.poolscope.memory.Store;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Delayed;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicIntegerFieldUpdater;
import org.jspecify.annotations.Nullable;

/** Looks through a task's wrappers to the application's code. */
public final class Tasks {
  private static final int MAX_LAYERS = 12;

  /** With the fields of the class, which reflection keeps as long as the class lives. */
  private static final int SHAPE_BYTES = 1024;

  /** The entry, and its place in a bucket. */
  static final int NOTE_BYTES = 48;

  private static final WeakTable<TaskShape> SHAPES =
      new WeakTable<>(2048, Store.TASK_CLASSES, SHAPE_BYTES);

  /** Cancelling makes a future forget its task, though it still has to leave its queue. */
  private static final WeakTable<Cancelled> CANCELLED =
      new WeakTable<>(16_384, Store.TASK_NOTES, NOTE_BYTES);

  private Tasks() {}

  public static TaskType typeOf(Object task) {
    return typeOf(task, true);
  }

  /** What submit was given, or the task itself. */
  public static Object withoutFuture(Object task) {
    Object callable = task instanceof FutureTask ? HotFields.callableOf(task) : null;
    if (callable == null) {
      return task;
    }
    return callable.getClass() == HotFields.RUNNABLE_ADAPTER
        ? HotFields.adaptedBy(callable)
        : callable;
  }

  /** Whether every task of this class has the same type. */
  public static boolean isOwnType(Class<?> taskClass) {
    TaskShape shape = shapeOf(taskClass, false);
    return shape != null && shape.isOwnType();
  }

  /** The task and all that it wraps, outermost first. */
  public static List<Object> layers(Object task) {
    List<Object> layers = new ArrayList<>();
    for (Object layer = task; layer != null && layers.size() < MAX_LAYERS; layer = inside(layer)) {
      layers.add(layer);
    }
    return layers;
  }

  /** Whether somebody can be waiting for this task's result. */
  public static boolean hasFuture(Object task) {
    Object layer = task;
    for (int depth = 0; layer != null && depth < MAX_LAYERS; depth++) {
      if (layer instanceof Future && !HotFields.isCancelled(layer)) {
        return true;
      }
      layer = inside(layer);
    }
    return false;
  }

  /**
   * For a task that is about to start: whether its future is done already, under whatever wraps it.
   */
  public static boolean isDone(Object task) {
    Object layer = task;
    for (int depth = 0; layer != null && depth < MAX_LAYERS; depth++) {
      if (layer instanceof FutureTask) {
        return HotFields.isCancelled(layer);
      }
      TaskShape shape = shapeOf(layer.getClass(), false);
      if (shape != null && shape.isDone(layer)) {
        return true;
      }
      layer = shape == null ? null : shape.inside(layer);
    }
    return false;
  }

  /**
   * The time between the runs of a periodic task of the JDK's, under whatever wraps it. For any
   * other it is 0.
   */
  public static long periodNanos(Object task) {
    Object layer = task;
    for (int depth = 0; layer != null && depth < MAX_LAYERS; depth++) {
      if (layer instanceof Delayed && ClassHierarchy.isOfJdk(layer.getClass())) {
        Object period =
            PrivateFields.read(layer, layer instanceof FutureTask ? "period" : "nextDelay");
        return period instanceof Long ? Math.abs((Long) period) : 0;
      }
      layer = inside(layer);
    }
    return 0;
  }

  /** For a future that has not begun to run. */
  public static void rememberBeforeCancel(FutureTask<?> future) {
    if (HotFields.isDone(future)) {
      return;
    }
    // A class never seen in a watched pool is left unexamined: it may be the virtual threads' own.
    TaskType type = typeOf(future, false);
    if (type != TaskType.OTHER) {
      CANCELLED.addIfAbsent(future, new Cancelled(future, type));
    }
  }

  /** The type of a task that has left its queue unrun. Null if that was already counted. */
  public static @Nullable TaskType typeOfRemoved(Object task) {
    Cancelled cancelled = HotFields.isCancelled(task) ? CANCELLED.find(task) : null;
    if (cancelled == null) {
      return typeOf(task);
    }
    // purge and a worker can both find the same future.
    return Cancelled.COUNTED.getAndSet(cancelled, 1) == 1 ? null : cancelled.type;
  }

  public static boolean anyCancelled() {
    return CANCELLED.size() > 0;
  }

  public static void sweepClasses() {
    SHAPES.sweep();
  }

  public static void sweepNotes() {
    HiddenTasks.sweep();
    CANCELLED.sweep(cancelled -> cancelled.counted == 1 || cancelled.get() == null);
  }

  private static TaskType typeOf(Object task, boolean learn) {
    Object layer = task;
    for (int depth = 0; depth < MAX_LAYERS; depth++) {
      if (layer instanceof FutureTask) {
        Object inner = withoutFuture(layer);
        if (inner == layer) {
          return typeOfDone(layer);
        }
        layer = inner;
        continue;
      }
      TaskShape shape = shapeOf(layer.getClass(), learn);
      if (shape == null) {
        return TaskType.OTHER;
      }
      TaskType named = shape.namedType(layer);
      if (named != null) {
        return named;
      }
      Object inner = shape.hidesTask ? null : shape.inside(layer);
      if (inner == null) {
        return shape.typeOf(layer);
      }
      layer = inner;
    }
    return TaskType.OTHER;
  }

  private static TaskType typeOfDone(Object future) {
    Cancelled cancelled = CANCELLED.find(future);
    return cancelled == null ? TaskType.OTHER : cancelled.type;
  }

  private static @Nullable Object inside(Object layer) {
    if (layer instanceof FutureTask) {
      return HotFields.callableOf(layer);
    }
    TaskShape shape = shapeOf(layer.getClass(), true);
    return shape == null ? null : shape.inside(layer);
  }

  static @Nullable TaskShape shapeOf(Class<?> taskClass, boolean learn) {
    TaskShape shape = SHAPES.find(taskClass);
    if (shape != null || !learn || !Store.TASK_CLASSES.hasRoomFor(SHAPE_BYTES)) {
      return shape;
    }
    return SHAPES.addIfAbsent(taskClass, new TaskShape(taskClass));
  }

  private static final class Cancelled extends WeakTable.Entry {
    static final AtomicIntegerFieldUpdater<Cancelled> COUNTED =
        AtomicIntegerFieldUpdater.newUpdater(Cancelled.class, "counted");

    final TaskType type;
    volatile int counted;

    Cancelled(Object future, TaskType type) {
      super(future);
      this.type = type;
    }
  }
}
