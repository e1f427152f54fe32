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
  final @Nullable String test;

  /** A test's assertion that has failed where the test cannot see it. */
  private boolean isLostAssertion;

  /** Set before it is confirmed, if it is one of its group's examples. */
  UnreadExamples.@Nullable Example example;

  private volatile State state;

  UnreadFailure(@Nullable Object future, FailureCounters group, @Nullable String test) {
    super(future);
    this.test = test;
    this.group = group;
    this.state = future == null ? State.READ : State.TENTATIVE;
  }

  /** In a JVM that runs tests, for a failure that has no future. The pool is the task's. */
  public void noteUncaught(Throwable thrown, @Nullable Object pool) {
    isLostAssertion = thrown instanceof AssertionError && !FailureReaders.hasHandler(pool);
  }

  State state() {
    return state;
  }

  void confirm() {
    if (isLostAssertion) {
      group.swallowed.incrementAndGet();
      group.lostAssertions.incrementAndGet();
      group.testsOfUnread.add(test);
    } else if (state == State.TENTATIVE) {
      // Counted first, so that a reader's decrement never shows as -1.
      group.unread.incrementAndGet();
      group.testsOfUnread.add(test);
      if (!STATE.compareAndSet(this, State.TENTATIVE, State.UNREAD)) {
        group.unread.decrementAndGet();
        group.testsOfUnread.subtract(test);
      }
    }
    group.tests.add(test);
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
    if (before == State.UNREAD || before == State.SWALLOWED) {
      group.testsOfUnread.subtract(test);
    }
    group.examples.remove(this);
  }
}
