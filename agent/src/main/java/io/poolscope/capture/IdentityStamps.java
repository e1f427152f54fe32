package io.poolscope.capture;

import io.poolscope.jvm.WeakTable;
import org.jspecify.annotations.Nullable;

/**
 * Stamps for a queue of any order, found by the task's identity. An object that is queued many
 * times takes its stamps oldest first, which is only true while all of its submissions have one.
 */
final class IdentityStamps implements Stamps {
  private final WeakTable<Stamp> pending;
  private final PoolCapture pool;
  private final int fullDepth;

  IdentityStamps(PoolCapture pool, int fullDepth) {
    this.pending = new WeakTable<>(Math.max(1024, Integer.highestOneBit(fullDepth) / 8));
    this.pool = pool;
    this.fullDepth = fullDepth;
  }

  @Override
  public void add(Stamp stamp, Object task) {
    TaskTypeCounters lane = stamp.lane;
    noteRepeat(lane, task);
    lane.repeatsTasks |= pending.find(task) != null;
    if (lane.repeatsTasks && lane.skippedTask) {
      return;
    }
    // Each halving of the rate is bought by as many stamps again, not by twice as many.
    int thinned = Math.max(0, pending.size() / fullDepth - stamp.shift);
    stamp.listed = stamp.survivesHalvings(Math.min(21, thinned)) && pending.add(task, stamp);
    if (!stamp.listed) {
      lane.skippedTask = true;
    }
  }

  @Override
  public void skip(TaskTypeCounters lane, Object task) {
    noteRepeat(lane, task);
    lane.skippedTask = true;
  }

  private static void noteRepeat(TaskTypeCounters lane, Object task) {
    int hash = System.identityHashCode(task);
    lane.repeatsTasks |= hash == lane.lastTaskHash;
    lane.lastTaskHash = hash;
  }

  @Override
  public void withdraw(Stamp stamp) {
    if (stamp.listed) {
      pending.remove(stamp);
    }
  }

  @Override
  public @Nullable Stamp claim(Object task) {
    return pending.size() == 0 ? null : pending.take(task);
  }

  @Override
  public void remove(Object task) {
    pending.take(task);
  }

  @Override
  public void dropOlderThan(long nanos) {
    pending.sweep(stamp -> stamp.nanos - nanos < 0);
    for (TaskTypeCounters lane : pool.lanes()) {
      lane.skippedTask = false;
    }
  }
}
