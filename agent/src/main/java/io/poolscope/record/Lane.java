package io.poolscope.record;

import io.poolscope.pool.TaskType;
import java.util.concurrent.atomic.AtomicLongArray;
import org.jspecify.annotations.Nullable;

/** One task type in one pool object: its shared counters, and how sparsely it is timed. */
final class Lane {
  // Indexes into the counters. Every submission writes the one in the middle, whose unused
  // neighbours keep it off the cache lines that workers read.
  static final int SUBMITTED = 7;
  static final int REJECTED = 0;
  static final int REMOVED = 1;
  static final int WITHDRAWN = 2;
  static final int FAILED = 3;
  private static final int COUNTERS = 15;

  /** Tasks a second that are all timed. Their clock reads cost under a thousandth of a core. */
  private static final int TIMED_PER_SECOND = 4096;

  private static final int MAX_SHIFT = 16;

  final TaskType type;
  final int index;
  final AtomicLongArray counters = new AtomicLongArray(COUNTERS);

  // Racy on purpose: a sample carries the shift that chose it, so any value gives true figures.
  int shift;
  private int timed;

  volatile @Nullable String submittedAt;
  boolean wantsSite = true;

  // For queues that are not first in, first out; see IdentityStamps.
  int lastTaskHash;
  boolean repeatsTasks;
  boolean skippedTask;

  // The collector's own.
  @Nullable TypeRow row;
  final long[] harvested = new long[SUBMITTED + 1];
  long completed;
  private long workAtTick;

  Lane(TaskType type, int index) {
    this.type = type;
    this.index = index;
  }

  /** One in 2^shift, by a mix of the number, so that it cannot fall in step with a workload. */
  static boolean chosen(long number, int shift) {
    long mixed = number * 0x9E3779B97F4A7C15L;
    mixed = (mixed ^ (mixed >>> 32)) * 0xD6E8FEB86659FD93L;
    return ((int) (mixed >>> 40) & ((1 << shift) - 1)) == 0;
  }

  /**
   * Thins a burst out before the next tick can. A task is counted twice: for its wait and its run.
   */
  void noteTimed() {
    if (++timed % (4 * TIMED_PER_SECOND) == 0 && shift < MAX_SHIFT) {
      shift++;
    }
  }

  void fitShiftToRate(double seconds) {
    long work = Math.max(completed, counters.get(SUBMITTED) - counters.get(REJECTED));
    long excess = (long) (Math.max(0, work - workAtTick) / seconds) / TIMED_PER_SECOND;
    workAtTick = work;
    timed = 0;
    shift = Math.min(MAX_SHIFT, Long.SIZE - Long.numberOfLeadingZeros(excess));
  }
}
