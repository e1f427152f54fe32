package io.poolscope.tune;

import io.poolscope.model.TriedLimit;
import org.jspecify.annotations.Nullable;

/** How a trial ended. */
final class Outcome {
  enum Kind {
    MET,
    NOT_MET,
    /** Tasks stayed slow after a step back, so the step may not have been the cause. */
    CONFOUNDED,
    TOO_LITTLE_TRAFFIC
  }

  final Kind kind;

  /** What the pool is left with. */
  final int size;

  final String summary;
  final @Nullable TriedLimit limit;

  Outcome(Kind kind, int size, String summary, @Nullable TriedLimit limit) {
    this.kind = kind;
    this.size = size;
    this.summary = summary;
    this.limit = limit;
  }
}
