package io.poolscope.model;

import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Futures of one task type that a discard policy dropped, so that they never complete. */
public final class DroppedFutures {
  /** What has become of them, worst first. */
  public enum Fate {
    /** A thread has waited for one. */
    AWAITED,
    /** Most were left as they are. */
    LOST,
    UNDECIDED,
    /** Most were cancelled, and nobody waited first. */
    CANCELLED
  }

  public final String pool;
  public final Fate fate;
  public final String task;
  public final String policy;
  public final @Nullable String submittedAt;
  public final long count;
  public final long firstMillis;
  public final long lastMillis;
  public final List<String> tests;

  public DroppedFutures(
      String pool,
      String task,
      String policy,
      @Nullable String submittedAt,
      long count,
      long firstMillis,
      long lastMillis,
      Fate fate,
      List<String> tests) {
    this.tests = Collections.unmodifiableList(tests);
    this.fate = fate;
    this.pool = pool;
    this.task = task;
    this.policy = policy;
    this.submittedAt = submittedAt;
    this.count = count;
    this.firstMillis = firstMillis;
    this.lastMillis = lastMillis;
  }
}
