package io.poolscope.diagnose;

import io.poolscope.model.Cause;
import io.poolscope.model.Figures;
import io.poolscope.model.JvmState;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What holds all threads up at once, so that their own stacks mislead. */
enum JvmLimit {
  GC(
      Cause.GC,
      "More threads will not help: they would only take more heap. Look for a leak or a cache without a bound in a heap dump, or raise -Xmx."),
  STALLS(
      Cause.UNKNOWN,
      "More threads will not help. Look outside the application: swapping, a frozen or migrating container, a debugger, heap dumps, or a host with too little CPU."),
  THROTTLING(
      Cause.CPU,
      "More threads will not help: they would use the quota up sooner. Raise the container's CPU limit, or make the work cheaper.");

  static final double GC_SHARE = 0.3;
  private static final double THROTTLED_SHARE = 0.5;
  private static final long STALL_WINDOW_MILLIS = 30_000;

  final Cause cause;
  final String advice;

  JvmLimit(Cause cause, String advice) {
    this.cause = cause;
    this.advice = advice;
  }

  static @Nullable JvmLimit of(JvmState jvm) {
    if (PoolLoad.orZero(jvm.gcShare) >= GC_SHARE) {
      return GC;
    }
    if (PoolLoad.orZero(jvm.throttledShare) >= THROTTLED_SHARE) {
      return THROTTLING;
    }
    return stalls(jvm).stream().mapToLong(Long::longValue).sum() >= STALL_WINDOW_MILLIS / 4
        ? STALLS
        : null;
  }

  /** The lengths of the recent ones. */
  private static List<Long> stalls(JvmState jvm) {
    List<Long> lengths = new ArrayList<>();
    for (JvmState.Pause pause : jvm.pauses) {
      if (pause.agoMillis < STALL_WINDOW_MILLIS && pause.stallMillis > 0) {
        lengths.add(pause.stallMillis);
      }
    }
    return lengths;
  }

  /**
   * Whether one stop has lately taken more time than all other stalls: the JVM may simply be
   * catching up.
   */
  static boolean isAfterOneStop(JvmState jvm) {
    List<Long> lengths = stalls(jvm);
    return of(jvm) == STALLS
        && 2 * Collections.max(lengths) > lengths.stream().mapToLong(Long::longValue).sum();
  }

  String sentence(JvmState jvm) {
    switch (this) {
      case GC:
        return "The JVM spends "
            + Figures.percent(jvm.gcShare)
            + " of its time in garbage collection.";
      case STALLS:
        return "The whole JVM stood still for "
            + Figures.percent(jvm.stallShare)
            + " of the last minute or more.";
      default:
        return "The container runs out of its CPU quota "
            + Figures.percent(jvm.throttledShare)
            + " of the time.";
    }
  }
}
