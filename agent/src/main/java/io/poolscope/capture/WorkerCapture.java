package io.poolscope.capture;

import io.poolscope.capture.threadlocal.ThreadLocalCheck;
import io.poolscope.jvm.Threads;
import java.lang.ref.WeakReference;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * One worker thread. Only that thread writes here, and with plain stores: the pool's own locks keep
 * them from lingering. The collector reads without a lock, and its picture may be one task old.
 * Counts are ints, which never tear, and it takes their differences.
 */
public final class WorkerCapture {
  public final long threadId;
  public final WeakReference<Thread> thread;
  public final PoolCapture pool;

  /** Its pool's, one load nearer. */
  private final @Nullable Stamps stamps;

  /** Odd while a task runs. */
  public int run;

  /** The running task's lane. An index, because storing a reference costs a GC barrier. */
  int lane;

  public int[] completed = new int[2];
  public long startNanos;
  public boolean timed;
  boolean failed;

  /** Tells a submitted fork-join task from those that it forks. */
  public int taskHash;

  /** Its task began before the attach. */
  public boolean anonymous;

  /** It was idle at the attach, so its next task will not pass the hook in getTask. */
  boolean inOldGetTask;

  public volatile boolean ended;
  public volatile TimingBuffer chunk;

  /** Null unless this run's ThreadLocals are being watched. */
  @Nullable ThreadLocalCheck watching;

  @Nullable ThreadLocalCheck check;
  private int shift;
  private long draws;

  // The collector's own.
  public int[] harvested = {};
  public int runSeen;
  public long runSeenNanos;
  private volatile boolean fence;

  public WorkerCapture(Thread thread, PoolCapture pool) {
    this.threadId = Threads.idOf(thread);
    this.thread = new WeakReference<>(thread);
    this.pool = pool;
    this.stamps = pool.stamps;
    this.chunk = new TimingBuffer(pool, 8);
    this.draws = threadId << 32;
  }

  public boolean isBusy() {
    return (run & 1) == 1;
  }

  public TaskTypeCounters currentLane() {
    return pool.lanes()[lane];
  }

  /** For every task that it takes from the queue. */
  @Nullable Stamp claim(Object task) {
    return stamps == null ? null : stamps.claim(task);
  }

  long nextDraw() {
    return ++draws;
  }

  public void begin(TaskTypeCounters next, boolean timeIt, int timedShift, long now) {
    lane = next.index;
    timed = timeIt;
    if (timeIt) {
      shift = timedShift;
      startNanos = now;
    }
    run++;
  }

  /** The count comes first, since a timing may find no heap. */
  public void finish(TimingHandover handover) {
    long nanos = timed ? System.nanoTime() - startNanos : 0;
    boolean hasCounter = lane < completed.length;
    if (hasCounter) {
      completed[lane]++;
    } else {
      currentLane().counters.incrementAndGet(TaskTypeCounters.FINISHED_BY_GUESTS);
    }
    failed = false;
    anonymous = false;
    run++;
    if (!hasCounter && !handover.isHeapShort()) {
      completed = Arrays.copyOf(completed, lane + 1);
    }
    if (timed) {
      sample(lane, shift, false, nanos, handover);
    }
  }

  void sample(int laneIndex, int sampleShift, boolean isWait, long nanos, TimingHandover handover) {
    TimingBuffer current = chunk;
    if (current.isFull()) {
      TimingBuffer next =
          new TimingBuffer(pool, Math.min(TimingBuffer.MAX_LENGTH, 2 * current.samples.length));
      handover.add(current);
      chunk = next;
      current = next;
    }
    current.add(laneIndex, sampleShift, isWait, nanos);
  }

  /** For the collector: whether the fields that it has just read are all of the run that it saw. */
  public boolean isStillInRunSeen() {
    // A volatile write and read, so that those reads cannot come after the next.
    fence = true;
    return fence && run == runSeen;
  }

  /** A task fails once, however many of its stages do. */
  void countFailure() {
    if (!failed) {
      failed = true;
      currentLane().counters.incrementAndGet(TaskTypeCounters.FAILED);
    }
  }
}
