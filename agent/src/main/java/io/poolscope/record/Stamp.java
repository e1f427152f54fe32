package io.poolscope.record;

import io.poolscope.pool.HotFields;
import io.poolscope.pool.WeakTable;

/** The time of one submission. It travels beside its task, which it holds weakly. */
final class Stamp extends WeakTable.Entry {
  final PoolRecord pool;
  final Lane lane;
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

  Stamp(Object task, PoolRecord pool, Lane lane, int shift, long number) {
    super(task);
    this.pool = pool;
    this.lane = lane;
    this.chosenShift = shift;
    this.shift = shift;
    this.halvingsSurvived = Lane.halvingsSurvived(number);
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

  /** Its task will not start any more. */
  boolean isDead() {
    Object task = get();
    return task == null || HotFields.isCancelled(task);
  }
}
