package io.poolscope.task;

import io.poolscope.jvm.WeakTable;
import org.jspecify.annotations.Nullable;

/**
 * Tasks that cannot be found by looking into the object that is queued: those behind a wrapper of
 * an unusual make, and those that Guava forgets when they are cancelled. Their type is noted beside
 * that object while it is still known.
 */
public final class HiddenTasks {
  private static final int MAX_NOTES = 262_144;
  private static final WeakTable<Note> NOTES = new WeakTable<>(4096);

  /** Most programs have one decorator. Racy: a shape says which class it is of. */
  private static @Nullable TaskShape usualWrapper;

  private HiddenTasks() {}

  /** A wrapper that can be seen through needs no note. */
  public static void noteWrapper(Object wrapper, Object task) {
    TaskShape shape = wrapperShape(wrapper.getClass());
    if (shape == null || (!shape.hidesTask && shape.inside(wrapper) == task)) {
      return;
    }
    TaskType type = Tasks.typeOf(task);
    if (shape.hidesTask || !Tasks.typeOf(wrapper).key.equals(type.key)) {
      shape.hidesTask = true;
      note(wrapper, type);
    }
  }

  public static void noteBeforeCancel(Object future) {
    TaskShape shape =
        future.getClass().getName().endsWith(TaskShape.GUAVA_TASK)
            ? Tasks.shapeOf(future.getClass(), false)
            : null;
    Object inner = shape == null ? null : shape.inside(future);
    if (inner != null) {
      note(future, Tasks.typeOf(inner));
    }
  }

  static TaskType typeOf(Object queued, TaskType otherwise) {
    Note note = NOTES.size() == 0 ? null : NOTES.find(queued);
    return note == null ? otherwise : note.type;
  }

  public static void sweep() {
    NOTES.sweep();
  }

  private static @Nullable TaskShape wrapperShape(Class<?> wrapperClass) {
    TaskShape usual = usualWrapper;
    Object usualClass = usual == null ? null : usual.get();
    if (usualClass == wrapperClass) {
      return usual;
    }
    TaskShape shape = Tasks.shapeOf(wrapperClass, true);
    if (usualClass == null) {
      usualWrapper = shape;
    }
    return shape;
  }

  private static void note(Object queued, TaskType type) {
    if (NOTES.size() < MAX_NOTES) {
      NOTES.addIfAbsent(queued, new Note(queued, type));
    }
  }

  private static final class Note extends WeakTable.Entry {
    final TaskType type;

    Note(Object queued, TaskType type) {
      super(queued);
      this.type = type;
    }
  }
}
