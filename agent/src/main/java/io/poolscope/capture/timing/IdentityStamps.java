package io.poolscope.capture.timing;

import io.poolscope.jvm.WeakTable;
import io.poolscope.memory.Store;
import java.util.Arrays;

/**
 * Stamps for a queue of any order, found by the task's identity. An object that is queued many
 * times takes its stamps oldest first, which is only true while all of its submissions have one.
 */
public final class IdentityStamps implements Stamps {
  private static final int TYPES = 128;
  private static final int ENTRY_BYTES = 72;

  private final WeakTable<Pending> pending;
  private final int fullDepth;

  // By task type. Submitters race for them, and a lost write costs or misplaces a few samples.
  private final int[] lastTaskHash = new int[TYPES];
  private final boolean[] repeatsTasks = new boolean[TYPES];
  private final boolean[] skippedTask = new boolean[TYPES];
  private long draws;

  public IdentityStamps(int fullDepth) {
    this.pending = new WeakTable<>(buckets(fullDepth), Store.STAMPS, ENTRY_BYTES);
    this.fullDepth = fullDepth;
  }

  /** What an empty one takes. */
  public static int bytes(int fullDepth) {
    return 4 * buckets(fullDepth) + 8 * TYPES;
  }

  private static int buckets(int fullDepth) {
    return Math.max(1024, Integer.highestOneBit(fullDepth) / 16);
  }

  @Override
  public long add(Object task, long stamp) {
    int type = Stamp.type(stamp);
    noteRepeat(task, type);
    repeatsTasks[type] |= pending.find(task) != null;
    if (repeatsTasks[type] && skippedTask[type]) {
      return UNLISTED;
    }
    // Each halving of the rate is bought by as many stamps again, not by twice as many.
    int halvings = Math.max(0, pending.size() / fullDepth - Stamp.shift(stamp));
    if (SamplingRate.chooses(++draws, halvings)
        && pending.add(task, new Pending(task, Stamp.thinned(stamp, halvings)))) {
      return 0;
    }
    skippedTask[type] = true;
    return UNLISTED;
  }

  @Override
  public void skip(Object task, int type) {
    noteRepeat(task, type);
    skippedTask[type] = true;
  }

  private void noteRepeat(Object task, int type) {
    int hash = System.identityHashCode(task);
    repeatsTasks[type] |= hash == lastTaskHash[type];
    lastTaskHash[type] = hash;
  }

  @Override
  public void offered(boolean accepted, Object task, long receipt) {
    if (!accepted) {
      pending.takeNewest(task);
    }
  }

  @Override
  public long claim(Object task, boolean isOnlyWorker) {
    Pending found = pending.size() == 0 ? null : pending.take(task);
    return found == null ? Stamp.NONE : found.stamp;
  }

  @Override
  public void remove(Object task) {
    pending.take(task);
  }

  @Override
  public void dropOlderThan(long nanos) {
    pending.sweep(each -> Stamp.nanosUntil(each.stamp, nanos) > 0);
    Arrays.fill(skippedTask, false);
  }

  @Override
  public void close() {
    pending.sweep(each -> true);
  }

  private static final class Pending extends WeakTable.Entry {
    final long stamp;

    Pending(Object task, long stamp) {
      super(task);
      this.stamp = stamp;
    }
  }
}
