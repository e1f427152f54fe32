package io.poolscope.capture.failure;

import io.poolscope.gauge.ApplicationCalls;
import io.poolscope.model.FailureGroup;
import io.poolscope.model.PoolOrigin;
import io.poolscope.pool.Labels;
import io.poolscope.task.TaskType;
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
  volatile long lastMillis;
  volatile @Nullable String submittedAt;

  private final PoolOrigin origin;
  private final TaskType type;
  private final String exception;
  private final @Nullable String thrownAt;
  private volatile StackText first;

  /** Kept until the next snapshot, if its own getters have more to tell. */
  private volatile @Nullable Throwable unasked;

  private final long firstMillis = System.currentTimeMillis();

  FailureCounters(
      PoolOrigin origin,
      TaskType type,
      String exception,
      @Nullable String thrownAt,
      StackText first) {
    this.origin = origin;
    this.type = type;
    this.exception = exception;
    this.thrownAt = thrownAt;
    this.first = first;
  }

  void askLater(Throwable thrown) {
    unasked = first.isPartial ? thrown : null;
  }

  FailureGroup snapshot(Labels labels, boolean exiting) {
    Throwable thrown = unasked;
    if (thrown != null) {
      unasked = null;
      // An answer that comes late is still taken.
      ApplicationCalls.ask(thrown, "getMessage", () -> first = StackText.of(thrown, true));
    }
    StackText text = first;
    long waiting = unread.get();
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
        Math.max(firstMillis, lastMillis));
  }
}
