package io.poolscope.capture;

import io.poolscope.capture.delta.PackedTimings;
import io.poolscope.capture.threadlocal.Leftovers;
import io.poolscope.capture.threadlocal.ThreadLocalCheck;
import io.poolscope.capture.timing.Stamp;
import io.poolscope.capture.timing.Stamps;
import io.poolscope.capture.timing.TimingBuffer;
import io.poolscope.jvm.Threads;
import java.lang.ref.WeakReference;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicIntegerFieldUpdater;
import org.jspecify.annotations.Nullable;

/**
 * One worker thread. Only that thread writes here, and without an atomic instruction.
 *
 * <p>It publishes {@link #run} after the fields that describe the run, and after the count of one
 * that has ended. The collector reads that number before and after them, and so knows whether they
 * belong together. Counts are ints, which never tear, and it takes their differences.
 */
public final class WorkerCapture {
  private static final AtomicIntegerFieldUpdater<WorkerCapture> RUN =
      AtomicIntegerFieldUpdater.newUpdater(WorkerCapture.class, "run");

  public final PoolCapture pool;

  /** Tells a submitted task from those that it forks. */
  public int taskHash;

  /** Its task began before the attach. */
  public boolean anonymous;

  final long threadId;
  final WeakReference<Thread> thread;

  /** Null if ThreadLocals are not checked. */
  final @Nullable ThreadLocalCheck check;

  /** Odd while a task runs. */
  volatile int run;

  /** The running task's type. An index, because storing a reference costs a GC barrier. */
  int type;

  int[] completed = new int[2];
  boolean timed;
  long startNanos;
  boolean failed;

  /**
   * The last run that failed into a library's future, so that the JDK's has no reader to wait for.
   */
  int runWithOwnFuture;

  /** Of its latest run. Null in a JVM that runs no tests. */
  TestTracker.@Nullable Assignment assignment;

  /** This run's ThreadLocals are being checked. */
  boolean checking;

  /**
   * The next task was waiting when the last run ended, and nothing that takes time has happened
   * since. The collector clears it too, in case the worker is held up. Losing that write costs one
   * timing.
   */
  boolean goesStraightOn;

  /** It was idle at the attach, so its next task will not pass the hook in getTask. */
  boolean inOldGetTask;

  volatile boolean ended;
  volatile TimingBuffer timings = new TimingBuffer(8);

  // Its pool's, a load or two nearer.
  final TaskTypeTable types;
  private final @Nullable Stamps stamps;
  private final AtomicInteger liveWorkers;

  private long endNanos;
  private int shift;
  private long draws;

  WorkerCapture(Thread thread, PoolCapture pool) {
    Leftovers leftovers = pool.context.leftovers;
    this.threadId = Threads.idOf(thread);
    this.thread = new WeakReference<>(thread);
    this.pool = pool;
    this.types = pool.types;
    this.stamps = pool.stamps;
    this.liveWorkers = pool.workers.live;
    this.check = leftovers == null ? null : new ThreadLocalCheck(leftovers);
    this.draws = threadId << 32;
  }

  public boolean isBusy() {
    return (run & 1) == 1;
  }

  /** For every task that it takes from the queue. Returns its stamp, or {@link Stamp#NONE}. */
  public long claim(Object task) {
    return stamps == null ? Stamp.NONE : stamps.claim(task, liveWorkers.get() == 1);
  }

  TaskTypeCounters currentType() {
    return types.all()[type];
  }

  long nextDraw() {
    return ++draws;
  }

  /**
   * A task that was waiting when the last run ended starts at that end, which saves reading the
   * clock.
   */
  long startTime(long stamp) {
    return goesStraightOn && stamp != Stamp.NONE && Stamp.nanosUntil(stamp, endNanos) >= 0
        ? endNanos
        : System.nanoTime();
  }

  void begin(TaskTypeCounters next) {
    type = next.index;
    timed = false;
    RUN.lazySet(this, run + 1);
  }

  void beginTimed(TaskTypeCounters next, int timedShift, long now) {
    type = next.index;
    timed = true;
    shift = timedShift;
    startNanos = now;
    RUN.lazySet(this, run + 1);
  }

  /** The count comes first, since what follows it may find no heap. */
  void finish() {
    if (timed) {
      endNanos = System.nanoTime();
    }
    boolean hasCounter = type < completed.length;
    if (hasCounter) {
      completed[type]++;
    } else {
      currentType().countCompleted();
    }
    failed = false;
    anonymous = false;
    goesStraightOn = false;
    RUN.lazySet(this, run + 1);
    if (!hasCounter && !pool.context.collector.isHeapShort()) {
      completed = Arrays.copyOf(completed, type + 1);
    }
    if (timed) {
      record(PackedTimings.runOf(type, shift, endNanos - startNanos));
      goesStraightOn = stamps != null && stamps.hasTaskReady();
    }
  }

  void record(int timing) {
    TimingBuffer buffer = timings;
    if (!buffer.offer(timing)) {
      timings = pool.timings.replace(buffer, timing);
    }
  }

  /** A task fails once, however many of its stages do. */
  void countFailure() {
    if (!failed) {
      failed = true;
      currentType().countFailed();
    }
  }
}
