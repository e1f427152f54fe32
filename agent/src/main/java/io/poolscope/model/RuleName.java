package io.poolscope.model;

import java.util.Locale;

/** Every rule. Among findings of one severity, causes come before symptoms, as they do here. */
public enum RuleName {
  STARVATION_DEADLOCK,
  STRANDED_TASKS,
  SHUTDOWN_STUCK,
  STUCK_TASK,
  CANCELLED_PILEUP,
  MAX_UNREACHABLE,
  MIXED_WORKLOAD,
  BACKLOG,
  REJECTING,
  PERIODIC_TASK_DIED,
  DROPPED_FUTURE,
  SWALLOWED_EXCEPTION,
  THREADLOCAL_LEAK,
  POOL_LEAK,
  SLOW_TASKS,
  SATURATED;

  private final String id = name().toLowerCase(Locale.ROOT).replace('_', '-');

  /** The public spelling. */
  public String id() {
    return id;
  }
}
