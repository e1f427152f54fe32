package io.poolscope.collect;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import java.util.concurrent.locks.LockSupport;

/**
 * Parks the collector until it is due, and notes how late it comes to run. It allocates nothing.
 */
final class Pacer {
  /** Less is the scheduler's ordinary delay. */
  private static final long LATE_NANOS = MILLISECONDS.toNanos(100);

  /** No work of the collector takes this long, so the process stood still in the middle of it. */
  private static final long HELD_UP_NANOS = SECONDS.toNanos(5);

  /** Steps of the golden ratio cover a second evenly, and fall in step with no load. */
  private static final double PHASE_STEP = 0.6180339887;

  private boolean hasParked;
  private long wokeNanos;
  private long overdueNanos;
  private double phase;

  /** It returns sooner if the hooks wake the collector. */
  void parkUntil(long dueNanos) {
    long start = System.nanoTime();
    if (hasParked && start - wokeNanos >= HELD_UP_NANOS) {
      overdueNanos += start - wokeNanos;
    }
    LockSupport.parkNanos(dueNanos - start);
    // An interrupt from the host would turn the park into a spin.
    Thread.interrupted();
    hasParked = true;
    wokeNanos = System.nanoTime();
    long late = Math.min(wokeNanos - dueNanos, wokeNanos - start);
    overdueNanos += late >= LATE_NANOS ? late : 0;
  }

  /** From 0 to 1: how far into the next tick threads are sampled. */
  double nextPhase() {
    phase = (phase + PHASE_STEP) % 1;
    return phase;
  }

  long overdueMillis() {
    return NANOSECONDS.toMillis(overdueNanos);
  }
}
