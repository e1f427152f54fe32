package io.poolscope.capture.failure;

import io.poolscope.jvm.WeakTable;
import java.util.concurrent.atomic.AtomicReferenceFieldUpdater;
import org.jspecify.annotations.Nullable;

/**
 * One failure that waits for a reader. It holds its future weakly. The failing thread, readers and
 * the collector all move it along by compare-and-set, and whoever wins a step adjusts the counts.
 */
public final class UnreadFailure extends WeakTable.Entry {
  enum State {
    TENTATIVE,
    UNREAD,
    SWALLOWED,
    READ
  }

  private static final AtomicReferenceFieldUpdater<UnreadFailure, State> STATE =
      AtomicReferenceFieldUpdater.newUpdater(UnreadFailure.class, State.class, "state");

  final FailureCounters group;
  final long nanos = System.nanoTime();

  @SuppressWarnings("UnusedVariable") // Read through STATE.
  private volatile State state;

  UnreadFailure(@Nullable Object future, FailureCounters group) {
    super(future);
    this.group = group;
    this.state = future == null ? State.READ : State.TENTATIVE;
  }

  void confirm() {
    // Counted first, so that a reader's decrement never shows as -1.
    group.unread.incrementAndGet();
    if (!STATE.compareAndSet(this, State.TENTATIVE, State.UNREAD)) {
      group.unread.decrementAndGet();
    }
  }

  void swallow() {
    if (STATE.compareAndSet(this, State.UNREAD, State.SWALLOWED)) {
      group.swallowed.incrementAndGet();
      group.unread.decrementAndGet();
    }
  }

  void read() {
    State before = STATE.getAndSet(this, State.READ);
    if (before == State.UNREAD) {
      group.unread.decrementAndGet();
    } else if (before == State.SWALLOWED) {
      group.swallowed.decrementAndGet();
    }
  }
}
