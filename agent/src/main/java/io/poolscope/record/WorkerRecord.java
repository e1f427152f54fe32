package io.poolscope.record;

import io.poolscope.pool.Threads;
import io.poolscope.record.local.WorkerLocals;
import java.lang.ref.WeakReference;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * One worker thread. Only that thread writes here, and with plain stores: the pool's own locks keep
 * them from lingering. The collector reads without a lock, and its picture may be one task old.
 * Counts are ints, which never tear, and it takes their differences.
 */
final class WorkerRecord {
  final long threadId;
  final WeakReference<Thread> thread;
  final PoolRecord pool;

  /** Its pool's, one load nearer. */
  private final @Nullable Stamps stamps;

  /** Odd while a task runs. */
  int run;

  /** The running task's lane. An index, because storing a reference costs a GC barrier. */
  int lane;

  int[] completed = new int[2];
  long startNanos;
  boolean timed;
  boolean failed;

  /** Tells a submitted fork-join task from those that it forks. */
  int taskHash;

  /** Its task began before the attach. */
  boolean anonymous;

  /** It was idle at the attach, so its next task will not pass the hook in getTask. */
  boolean inOldGetTask;

  volatile boolean ended;
  volatile SampleChunk chunk;

  /** Null unless this run's ThreadLocals are being watched. */
  @Nullable WorkerLocals watching;

  @Nullable WorkerLocals locals;
  private int shift;
  private long draws;

  // The collector's own.
  int[] harvested = {};
  int runSeen;
  long runSeenNanos;
  private volatile boolean fence;

  WorkerRecord(Thread thread, PoolRecord pool) {
    this.threadId = Threads.idOf(thread);
    this.thread = new WeakReference<>(thread);
    this.pool = pool;
    this.stamps = pool.stamps;
    this.chunk = new SampleChunk(pool, 8);
    this.draws = threadId << 32;
  }

  boolean isBusy() {
    return (run & 1) == 1;
  }

  Lane currentLane() {
    return pool.lanes()[lane];
  }

  /** For every task that it takes from the queue. */
  @Nullable Stamp claim(Object task) {
    return stamps == null ? null : stamps.claim(task);
  }

  long nextDraw() {
    return ++draws;
  }

  void begin(Lane next, boolean timeIt, int timedShift, long now) {
    lane = next.index;
    timed = timeIt;
    if (timeIt) {
      shift = timedShift;
      startNanos = now;
    }
    run++;
  }

  /** The count comes first, since a timing may find no heap. */
  void finish(Handover handover) {
    long nanos = timed ? System.nanoTime() - startNanos : 0;
    boolean hasCounter = lane < completed.length;
    if (hasCounter) {
      completed[lane]++;
    } else {
      currentLane().counters.incrementAndGet(Lane.FINISHED_BY_GUESTS);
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

  void sample(int laneIndex, int sampleShift, boolean isWait, long nanos, Handover handover) {
    SampleChunk current = chunk;
    if (current.isFull()) {
      SampleChunk next =
          new SampleChunk(pool, Math.min(SampleChunk.MAX_LENGTH, 2 * current.samples.length));
      handover.add(current);
      chunk = next;
      current = next;
    }
    current.add(laneIndex, sampleShift, isWait, nanos);
  }

  /** For the collector: whether the fields that it has just read are all of the run that it saw. */
  boolean isStillInRunSeen() {
    // A volatile write and read, so that those reads cannot come after the next.
    fence = true;
    return fence && run == runSeen;
  }

  /** A task fails once, however many of its stages do. */
  void countFailure() {
    if (!failed) {
      failed = true;
      currentLane().counters.incrementAndGet(Lane.FAILED);
    }
  }
}
