package io.poolscope.task;

import io.poolscope.jvm.WeakTable;
import io.poolscope.memory.Store;

/**
 * Tasks that cannot be found by looking into the object that is queued: those behind a wrapper of
 * an unusual make, and those that Guava forgets when they are cancelled. Their type is noted beside
 * that object while it is still known.
 */
public final class HiddenTasks {

  private static final WeakTable<Note> NOTES =
      new WeakTable<>(4096, Store.TASK_NOTES, Tasks.NOTE_BYTES);

  private HiddenTasks() {}

  /** A wrapper that can be seen through needs no note. */
  public static void noteWrapper(Object wrapper, Object task) {
    TaskShape shape = Tasks.shapeOf(wrapper.getClass(), true);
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

  private static void note(Object queued, TaskType type) {
    NOTES.addIfAbsent(queued, new Note(queued, type));
  }

  private static final class Note extends WeakTable.Entry {
    final TaskType type;

    Note(Object queued, TaskType type) {
      super(queued);
      this.type = type;
    }
  }
}
