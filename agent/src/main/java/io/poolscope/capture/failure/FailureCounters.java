package io.poolscope.capture.failure;

import io.poolscope.model.FailureGroup;
import io.poolscope.model.PoolOrigin;
import io.poolscope.pool.Labels;
import io.poolscope.task.TaskType;
import io.poolscope.task.TestCounts;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** The failures of one task type with one exception class and throwing frame. */
final class FailureCounters {
  final long madeNanos = System.nanoTime();
  final AtomicLong count = new AtomicLong();
  final AtomicLong swallowed = new AtomicLong();
  final AtomicLong unread = new AtomicLong();
  final AtomicLong endedSchedules = new AtomicLong();
  final AtomicLong endedThreads = new AtomicLong();
  final AtomicLong lostAssertions = new AtomicLong();
  final TestCounts tests = new TestCounts();

  /** Of the failures that are unread or swallowed. */
  final TestCounts testsOfUnread = new TestCounts();

  final UnreadExamples examples = new UnreadExamples();
  volatile long lastMillis;
  volatile @Nullable String submittedAt;

  private final PoolOrigin origin;
  private final TaskType type;
  private final String exception;
  private final @Nullable String thrownAt;
  private final FailureText first;

  private final long firstMillis = System.currentTimeMillis();

  FailureCounters(
      PoolOrigin origin,
      TaskType type,
      String exception,
      @Nullable String thrownAt,
      FailureText first) {
    this.origin = origin;
    this.type = type;
    this.exception = exception;
    this.thrownAt = thrownAt;
    this.first = first;
  }

  FailureGroup snapshot(Labels labels, boolean exiting) {
    StackText text = first.get();
    StackText example = examples.best();
    long waiting = unread.get();
    long neverRead = swallowed.get() + waiting;
    if (neverRead > 0 && neverRead < count.get()) {
      text = example != null ? example : text.withoutMessages();
    }
    return new FailureGroup(
        labels.pool(origin),
        !origin.isOfGroup(),
        type == TaskType.OTHER ? null : labels.task(origin, type),
        exception,
        thrownAt,
        submittedAt,
        text.message,
        text.withMessages,
        text.withoutMessages,
        count.get(),
        swallowed.get() + (exiting ? waiting : 0),
        exiting ? 0 : waiting,
        endedSchedules.get(),
        endedThreads.get(),
        firstMillis,
        Math.max(firstMillis, lastMillis),
        lostAssertions.get(),
        (neverRead > 0 ? testsOfUnread : tests).names());
  }
}
