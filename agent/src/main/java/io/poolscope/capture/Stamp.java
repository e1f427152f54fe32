package io.poolscope.capture;

import io.poolscope.jvm.HotFields;
import io.poolscope.jvm.WeakTable;
import java.util.concurrent.atomic.AtomicIntegerFieldUpdater;

/** The time of one submission. It travels beside its task, which it holds weakly. */
public final class Stamp extends WeakTable.Entry {
  private static final AtomicIntegerFieldUpdater<Stamp> TAKEN =
      AtomicIntegerFieldUpdater.newUpdater(Stamp.class, "taken");

  final PoolCapture pool;
  final TaskTypeCounters lane;
  final int chosenShift;
  final long nanos = System.nanoTime();

  /** Thinning goes on with the draw that chose it, so that the survivors stay evenly spread. */
  private final int halvingsSurvived;

  // The submitter sets the rest before it publishes the stamp.
  int shift;
  boolean listed;
  long position;
  long earliest;
  long latest;

  /** The queue has taken the task. */
  boolean queued;

  /** The queue's length before the offer. */
  int depth;

  @SuppressWarnings("UnusedVariable") // Read through TAKEN.
  private volatile int taken;

  Stamp(Object task, PoolCapture pool, TaskTypeCounters lane, int shift, long number) {
    super(task);
    this.pool = pool;
    this.lane = lane;
    this.chosenShift = shift;
    this.shift = shift;
    this.halvingsSurvived = TaskTypeCounters.halvingsSurvived(number);
  }

  /**
   * Keeps half as many again each time the depth doubles, so that a backlog takes little memory.
   */
  boolean survivesDepth(int depth, int fullDepth) {
    int forDepth = Integer.SIZE - Integer.numberOfLeadingZeros(depth / fullDepth);
    // What the rate has thinned out already counts, or a fast pile-up would keep next to nothing.
    return survivesHalvings(Math.max(0, forDepth - shift));
  }

  boolean survivesHalvings(int more) {
    shift += more;
    return halvingsSurvived >= shift;
  }

  /** Of two threads, only one gets true. */
  boolean take() {
    return TAKEN.compareAndSet(this, 0, 1);
  }

  /** For a stamp that was withdrawn from one list and goes to another. */
  void release() {
    TAKEN.lazySet(this, 0);
  }

  /** Its task will not start any more. */
  boolean isDead() {
    Object task = get();
    return task == null || HotFields.isCancelled(task);
  }
}
