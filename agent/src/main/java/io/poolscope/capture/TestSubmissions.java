package io.poolscope.capture;

import io.poolscope.jvm.WeakTable;
import io.poolscope.memory.Store;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * The test that submitted each waiting task. A task object that waits for several submitters at
 * once has none, since nothing tells which of them a run is for.
 */
final class TestSubmissions {
  private static final int NOTE_BYTES = 80;

  private final WeakTable<Note> notes = new WeakTable<>(16_384, Store.TESTS, NOTE_BYTES);

  /** Also for a submitter that is no test, whose task must not take a test's note. */
  void add(Object task, @Nullable TestRun test) {
    while (true) {
      Note made = new Note(task, test);
      Note note = notes.addIfAbsent(task, made);
      if (note == null || note == made || note.join(test)) {
        return;
      }
      notes.remove(note);
    }
  }

  /** Once for each submission, when the task starts or leaves unrun. */
  @Nullable TestRun take(Object task) {
    Note note = notes.find(task);
    int left = note == null ? -1 : note.waiting.decrementAndGet();
    if (note == null || left < 0) {
      return null;
    }
    if (left == 0) {
      notes.remove(note);
    }
    return note.isShared ? null : note.test;
  }

  void sweep() {
    notes.sweep();
  }

  private static final class Note extends WeakTable.Entry {
    final @Nullable TestRun test;

    /** Once it has fallen to 0 it never rises. */
    final AtomicInteger waiting = new AtomicInteger(1);

    volatile boolean isShared;

    Note(Object task, @Nullable TestRun test) {
      super(task);
      this.test = test;
    }

    boolean join(@Nullable TestRun other) {
      for (int count; (count = waiting.get()) > 0; ) {
        if (other != test && (other == null || test == null || !other.name.equals(test.name))) {
          isShared = true;
        }
        if (waiting.compareAndSet(count, count + 1)) {
          return true;
        }
      }
      return false;
    }
  }
}
