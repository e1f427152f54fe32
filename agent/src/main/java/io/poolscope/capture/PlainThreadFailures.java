package io.poolscope.capture;

import io.poolscope.capture.failure.Failures;
import io.poolscope.capture.failure.UnreadFailure;
import io.poolscope.jvm.Frames;
import io.poolscope.jvm.Threads;
import io.poolscope.model.PoolOrigin;
import io.poolscope.pool.ThreadGroupNames;
import io.poolscope.task.TaskType;
import io.poolscope.task.Tasks;
import org.jspecify.annotations.Nullable;

/** The failures on threads that are in no pool, which count for the thread's group. */
final class PlainThreadFailures {
  private final CaptureContext context;
  private final Failures failures;

  /**
   * The ids of threads whose pool has their failure, by slot. Each thread reads back only what it
   * wrote just before.
   */
  private final long[] counted = new long[1024];

  PlainThreadFailures(CaptureContext context, Failures failures) {
    this.context = context;
    this.failures = failures;
  }

  /**
   * Null unless this thread was made to run a future. Any other has its own ways to deal with one
   * that fails.
   */
  @Nullable UnreadFailure begin(@Nullable Object key, Throwable thrown) {
    Object task = Threads.taskOf(Thread.currentThread());
    return task != null && Tasks.hasFuture(task) ? begin(key, thrown, task) : null;
  }

  void ignoreDeath() {
    long id = Threads.idOf(Thread.currentThread());
    counted[slot(id)] = id;
  }

  void died(Throwable thrown) {
    Thread thread = Thread.currentThread();
    long id = Threads.idOf(thread);
    // With the heap full, nothing could be stored. Thread.stop is no failure.
    boolean isExempt =
        thrown instanceof OutOfMemoryError
            || thrown.getClass().getName().equals("java.lang.ThreadDeath");
    if (counted[slot(id)] != id && !isExempt && !ThreadGroupNames.isOfAgent(thread)) {
      UnreadFailure failure = begin(null, thrown, Threads.taskOf(thread));
      if (context.tests != null) {
        failure.noteUncaught(thrown, null);
      }
      failures.confirmEndOfThread(failure);
    }
  }

  private UnreadFailure begin(@Nullable Object key, Throwable thrown, @Nullable Object task) {
    TaskType type = task == null ? TaskType.OTHER : Tasks.typeOf(task);
    PoolOrigin group = PoolOrigin.ofGroup(ThreadGroupNames.of(Thread.currentThread()));
    return failures.begin(
        key,
        thrown,
        group,
        Frames.isJdk(type.className) ? TaskType.OTHER : type,
        null,
        context.currentTest());
  }

  private int slot(long id) {
    return (int) id & (counted.length - 1);
  }
}
