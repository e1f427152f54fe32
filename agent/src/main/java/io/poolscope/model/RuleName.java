package io.poolscope.model;

import java.util.Locale;

/** Every rule. Among findings of one severity, causes come before symptoms, as they do here. */
public enum RuleName {
  DEADLOCK,
  GC_PRESSURE,
  PINNED_CARRIERS,
  BLOCKED_EVENT_LOOP,
  STARVATION_DEADLOCK,
  STRANDED_TASKS,
  SHUTDOWN_STUCK,
  THREAD_GROWTH,
  STUCK_TASK,
  CANCELLED_PILEUP,
  LATE_SCHEDULE,
  MAX_UNREACHABLE,
  MIXED_WORKLOAD,
  BACKLOG,
  REJECTING,
  THREAD_DIED,
  PERIODIC_TASK_DIED,
  DROPPED_FUTURE,
  FAILING_TASKS,
  SWALLOWED_EXCEPTION,
  THREADLOCAL_LEAK,
  POOL_LEAK,
  SLOWDOWN,
  SLOW_TASKS,
  SATURATED;

  private final String id = name().toLowerCase(Locale.ROOT).replace('_', '-');

  /** A rule's id as a heading, which "in" and a pool's name can follow. */
  public static String title(String id) {
    String words =
        id.replace('-', ' ')
            .replace("gc ", "GC ")
            .replace("threadlocal", "ThreadLocal")
            .replace("saturated", "saturation")
            .replace("rejecting", "rejections");
    return words.substring(0, 1).toUpperCase(Locale.ROOT) + words.substring(1);
  }

  /** The public spelling. */
  public String id() {
    return id;
  }
}
