package io.poolscope.capture;

import io.poolscope.aggregate.TypeRow;
import io.poolscope.jvm.Threads;
import io.poolscope.task.TaskType;
import java.util.concurrent.atomic.AtomicLongArray;
import org.jspecify.annotations.Nullable;

/** One task type in one pool object: its shared counters, and how sparsely it is timed. */
public final class TaskTypeCounters {
  // Indexes into the counters. Every submission writes the one in the middle, whose unused
  // neighbours keep it off the cache lines that workers read.
  public static final int REJECTED = 0;
  public static final int REMOVED = 1;
  public static final int WITHDRAWN = 2;
  public static final int FAILED = 3;
  public static final int FINISHED_BY_GUESTS = 4;
  public static final int UNLISTED = 5;
  public static final int LISTED = 6;
  public static final int SUBMITTED = 7;
  private static final int COUNTERS = 15;

  /** The owner's count stands in the middle of an array of its own, for the same reason. */
  private static final int MIDDLE = 15;

  /** Whoever makes this submission is likely to make many more. */
  private static final int ELECTING_SUBMISSION = 1000;

  private static final int MAX_SHIFT = 16;

  /** Timings in one tick after which the rate is halved without waiting for the next. */
  private static final int BURST = 16_384;

  public final TaskType type;
  final int index;
  public final AtomicLongArray counters = new AtomicLongArray(COUNTERS);

  private final int[] byOwner = new int[2 * MIDDLE + 1];
  private volatile long owner;

  // Racy on purpose: a sample carries the shift that chose it, so any value gives true figures.
  int shift;
  private int timed;
  private int watchShift;

  public volatile @Nullable String submittedAt;
  public boolean wantsSite = true;

  // For queues that are not first in, first out; see IdentityStamps.
  int lastTaskHash;
  boolean repeatsTasks;
  boolean skippedTask;

  // The collector's own.
  public @Nullable TypeRow row;
  public final long[] harvested = new long[SUBMITTED + 1];
  public long completed;
  private long byOwnerSoFar;
  final SamplingRate pace = new SamplingRate();

  TaskTypeCounters(TaskType type, int index) {
    this.type = type;
    this.index = index;
  }

  /**
   * One in 2^shift. Multiples of the golden ratio spread evenly at any stride, so the choice cannot
   * fall in step with a workload.
   */
  static boolean chosen(long number, int shift) {
    return halvingsSurvived(number) >= shift;
  }

  static int halvingsSurvived(long number) {
    return Long.numberOfLeadingZeros(number * 0x9E3779B97F4A7C15L);
  }

  /**
   * Returns a number to draw with. Most lanes are fed by one dispatcher, so one thread gets a
   * counter of its own, which needs no atomic instruction.
   */
  long countSubmission() {
    long thread = Threads.idOf(Thread.currentThread());
    if (owner == thread) {
      return ++byOwner[MIDDLE];
    }
    long number = counters.getAndIncrement(SUBMITTED);
    if (number == ELECTING_SUBMISSION) {
      owner = thread;
    }
    return number;
  }

  /** For the collector, which comes by long before the owner's int has wrapped around. */
  public long submitted() {
    byOwnerSoFar += Integer.toUnsignedLong(byOwner[MIDDLE] - (int) byOwnerSoFar);
    return counters.get(SUBMITTED) + byOwnerSoFar;
  }

  /** Whether a chosen run has its ThreadLocals watched, which costs far more than timing it. */
  boolean watches(long draw) {
    return chosen(draw, watchShift);
  }

  /** A task is noted twice: for its wait and for its run. */
  void noteTimed() {
    if (++timed % BURST == 0 && shift < MAX_SHIFT) {
      shift++;
    }
  }

  /** Returns the tasks a second since the last call. */
  long measureRate(double seconds) {
    return pace.measure(Math.max(completed, submitted() - counters.get(REJECTED)), seconds);
  }

  void timeAtMost(int tasksPerSecond) {
    pace.fit(tasksPerSecond, row);
    timed = 0;
    shift = Math.min(MAX_SHIFT, pace.timeShift);
    watchShift = pace.watchShift;
  }
}
