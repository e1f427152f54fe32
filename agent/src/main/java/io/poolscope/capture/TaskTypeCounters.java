package io.poolscope.capture;

import io.poolscope.capture.timing.SamplingRate;
import io.poolscope.jvm.Threads;
import io.poolscope.model.LateRun;
import io.poolscope.model.TaskCounts;
import io.poolscope.task.TaskType;
import io.poolscope.task.Tasks;
import java.util.concurrent.atomic.AtomicLongArray;
import org.jspecify.annotations.Nullable;

/**
 * One task type in one pool object: the counters that any thread may raise, and how sparsely it is
 * timed. What workers complete is counted in their own {@link WorkerCapture}.
 */
public final class TaskTypeCounters {
  // Indexes into the counters. Every submission writes the one in the middle, whose unused
  // neighbours keep it off the cache lines that workers read.
  private static final int REJECTED = 0;
  private static final int REMOVED = 1;
  private static final int WITHDRAWN = 2;
  private static final int FAILED = 3;
  private static final int COMPLETED = 4;
  private static final int UNLISTED = 5;
  private static final int LISTED = 6;
  private static final int SUBMITTED = 7;
  private static final int COUNTERS = 15;

  /** The dispatcher's count stands in the middle of an array of its own, for the same reason. */
  private static final int MIDDLE = 15;

  /** Whoever makes this submission is likely to make many more. */
  private static final int ELECTING_SUBMISSION = 1000;

  /** Timed runs after which the sample is halved without waiting for the next tick. */
  private static final int BURST = 8192;

  private static final long NOTABLE_LATENESS_NANOS = 500_000_000;

  public final TaskType type;
  public final PoolCapture pool;
  final int index;

  final Ticket ticketOfAll = new Ticket(this, 0);

  /** Racy, since a timing carries the shift that chose it, and so any value gives true figures. */
  Ticket ticket = ticketOfAll;

  volatile @Nullable String submittedAt;

  /** Racy: a lost write takes one stack too many, or one a little later. */
  boolean wantsSite = true;

  /**
   * Some of its tasks come in a wrapper. Their queue carries this from the submitter to the worker.
   */
  boolean comesWrapped;

  /** Racy: any of its late runs will do. */
  volatile @Nullable LateRun lateRun;

  private final AtomicLongArray counters = new AtomicLongArray(COUNTERS);

  /**
   * Only the dispatcher writes it. It is an int, which never tears, and is read by its differences.
   */
  private final int[] byDispatcher = new int[2 * MIDDLE + 1];

  private volatile long dispatcher;
  private int timedSinceTick;

  TaskTypeCounters(TaskType type, PoolCapture pool, int index) {
    this.type = type;
    this.pool = pool;
    this.index = index;
  }

  /**
   * Returns a number to draw with. Most types are submitted by one thread, so one thread gets a
   * counter of its own, which needs no atomic instruction.
   */
  long countSubmitted() {
    long thread = Threads.idOf(Thread.currentThread());
    if (dispatcher == thread) {
      return ++byDispatcher[MIDDLE];
    }
    long number = counters.getAndIncrement(SUBMITTED);
    if (number == ELECTING_SUBMISSION) {
      dispatcher = thread;
    }
    return number;
  }

  public void countRejected() {
    counters.incrementAndGet(REJECTED);
  }

  public void countRemoved() {
    counters.incrementAndGet(REMOVED);
  }

  /** A removal that is only the first step of a rejection. */
  void countWithdrawn(int change) {
    counters.addAndGet(WITHDRAWN, change);
  }

  void countFailed() {
    counters.incrementAndGet(FAILED);
  }

  void countCompleted() {
    counters.incrementAndGet(COMPLETED);
  }

  /** For a kind that has to list its waiting tasks itself. */
  public void countListed(int change) {
    counters.addAndGet(LISTED, change);
  }

  public long listed() {
    return counters.get(LISTED);
  }

  /** A waiting task for which that list had no room. */
  public void countUnlisted() {
    counters.incrementAndGet(UNLISTED);
  }

  /** Returns false if no such task waits. */
  public boolean claimUnlisted() {
    for (long left; (left = counters.get(UNLISTED)) > 0; ) {
      if (counters.compareAndSet(UNLISTED, left, left - 1)) {
        return true;
      }
    }
    return false;
  }

  /** For a scheduler's task that starts this long after it was due. */
  public void noteLateness(Object task, long nanos) {
    long period = nanos < NOTABLE_LATENESS_NANOS ? 0 : Tasks.periodNanos(task);
    if (period > 0 && nanos >= period / 10) {
      lateRun = new LateRun(period / 1e6, nanos / 1e6);
    }
  }

  void noteTimedRun() {
    if (++timedSinceTick % BURST == 0) {
      useShift(Math.min(SamplingRate.MAX_SHIFT, ticket.shift + 1));
    }
  }

  /** Once a tick. */
  void sampleAt(int shift) {
    timedSinceTick = 0;
    useShift(shift);
  }

  private void useShift(int shift) {
    if (shift != ticket.shift) {
      ticket = new Ticket(this, shift);
    }
  }

  /** Ends are read before starts, so that no more is completed than submitted. */
  TaskCounts read(TaskTypeCursor cursor) {
    long completed = counters.get(COMPLETED) + cursor.completedByWorkers;
    long failed = counters.get(FAILED);
    long removed = counters.get(REMOVED) - counters.get(WITHDRAWN);
    long rejected = counters.get(REJECTED);
    long submitted = counters.get(SUBMITTED) + cursor.widen(byDispatcher[MIDDLE]);
    return new TaskCounts(submitted, completed, failed, rejected, removed, null);
  }

  /** It wraps around. */
  int submitted() {
    return (int) counters.get(SUBMITTED) + byDispatcher[MIDDLE];
  }
}
