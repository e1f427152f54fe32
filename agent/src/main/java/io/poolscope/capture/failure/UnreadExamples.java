package io.poolscope.capture.failure;

import io.poolscope.memory.Store;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The texts of some failures of one group that nobody has read. The group's first failure may have
 * been read, and its message would then point away from the fault.
 */
final class UnreadExamples {
  private static final int MAX_EXAMPLES = 64;

  private final Set<Example> kept = ConcurrentHashMap.newKeySet(0);

  /** One that is swallowed is enough. */
  private volatile boolean hasSwallowed;

  /** Before the failure is confirmed. */
  void add(UnreadFailure failure, Throwable thrown) {
    if (hasSwallowed
        || kept.size() >= MAX_EXAMPLES
        || Store.FAILURE_TEXTS.isFullFor(StackText.USUAL_BYTES)) {
      return;
    }
    Example example = new Example(failure, new FailureText(thrown));
    if (Store.FAILURE_TEXTS.reserve(example.bytes)) {
      failure.example = example;
      kept.add(example);
    }
  }

  void remove(UnreadFailure failure) {
    Example example = failure.example;
    failure.example = null;
    if (example != null && kept.remove(example)) {
      Store.FAILURE_TEXTS.release(example.bytes);
    }
  }

  /** For the collector: the oldest that is swallowed, or else unread. */
  @Nullable StackText best() {
    Example best = null;
    for (Example example : kept) {
      if (example.rank() > 0 && (best == null || example.isBetterThan(best))) {
        best = example;
      }
    }
    hasSwallowed = best != null && best.failure.state() == UnreadFailure.State.SWALLOWED;
    StackText text = best == null ? null : best.text.get();
    for (Example example : kept) {
      example.text.releaseException();
      boolean isVoid = example.rank() == 0 && example.failure.get() == null;
      if (example != best && (hasSwallowed || isVoid)) {
        remove(example.failure);
      }
    }
    return text;
  }

  static final class Example {
    private final UnreadFailure failure;
    private final FailureText text;
    private final int bytes;

    private Example(UnreadFailure failure, FailureText text) {
      this.failure = failure;
      this.text = text;
      this.bytes = text.bytes();
    }

    private int rank() {
      UnreadFailure.State state = failure.state();
      return state == UnreadFailure.State.SWALLOWED
          ? 2
          : state == UnreadFailure.State.UNREAD ? 1 : 0;
    }

    private boolean isBetterThan(Example other) {
      return rank() != other.rank()
          ? rank() > other.rank()
          : failure.nanos - other.failure.nanos < 0;
    }
  }
}
