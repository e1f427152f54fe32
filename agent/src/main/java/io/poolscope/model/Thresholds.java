package io.poolscope.model;

import org.jspecify.annotations.Nullable;

/** The limits that an owner sets for a pool. Null leaves a rule to its own judgement. */
public final class Thresholds {
  public static final Thresholds NONE = new Thresholds(null, null, null, null);

  /** Active threads over the ceiling, from 0 to 1. */
  public final @Nullable Double activity;

  public final @Nullable Integer queueSize;

  /** For the 95th percentile, as is the run time. */
  public final @Nullable Long queueWaitMillis;

  public final @Nullable Long runTimeMillis;

  public Thresholds(
      @Nullable Double activity,
      @Nullable Integer queueSize,
      @Nullable Long queueWaitMillis,
      @Nullable Long runTimeMillis) {
    this.activity = activity;
    this.queueSize = queueSize;
    this.queueWaitMillis = queueWaitMillis;
    this.runTimeMillis = runTimeMillis;
  }

  Thresholds overriddenBy(Thresholds later) {
    return new Thresholds(
        later.activity != null ? later.activity : activity,
        later.queueSize != null ? later.queueSize : queueSize,
        later.queueWaitMillis != null ? later.queueWaitMillis : queueWaitMillis,
        later.runTimeMillis != null ? later.runTimeMillis : runTimeMillis);
  }
}
