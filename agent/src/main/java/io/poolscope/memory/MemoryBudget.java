package io.poolscope.memory;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicLongArray;

/**
 * The heap that all stores may take together. Half is divided among them, so that none can be
 * starved, and the other half goes to whichever asks first.
 *
 * <p>Any thread may call, and none waits. Each works out from its own atomic step how much of its
 * change lies beyond the store's own part, so the shared count is right in any order. A request
 * that is refused is counted in for a moment, which can make another be refused too, or let bytes
 * that are just being released be given out a moment early.
 */
@SuppressWarnings("EnumOrdinal") // An EnumMap has no atomic steps.
public final class MemoryBudget {
  private static final int PARTS_OF_HEAP = 8;
  private static final long FLOOR_BYTES = 4 << 20;

  static final MemoryBudget OF_AGENT =
      new MemoryBudget(Math.max(FLOOR_BYTES, Runtime.getRuntime().maxMemory() / PARTS_OF_HEAP));

  private final long bytes;
  private final long[] own = new long[Store.values().length];
  private final AtomicLongArray used = new AtomicLongArray(own.length);
  private final AtomicLongArray refusals = new AtomicLongArray(own.length);
  private final AtomicLong shared = new AtomicLong();

  MemoryBudget(long bytes) {
    this.bytes = bytes;
    int weights = 0;
    for (Store store : Store.values()) {
      weights += store.weight;
    }
    for (Store store : Store.values()) {
      own[store.ordinal()] = bytes / 2 / weights * store.weight;
    }
  }

  /** A sentence for each store that has had to drop something. */
  public static List<String> problems() {
    List<String> sentences = new ArrayList<>();
    for (Store store : Store.values()) {
      long count = OF_AGENT.refusals.get(store.ordinal());
      if (count > 0 && !store.loss.isEmpty()) {
        sentences.add(
            count
                + " times the agent's memory budget, "
                + (OF_AGENT.bytes >> 20)
                + " MB, had no room for "
                + store.loss
                + ".");
      }
    }
    return sentences;
  }

  boolean reserve(Store store, long more) {
    long beyondOwn = beyondOwn(store, used.addAndGet(store.ordinal(), more), more);
    if (beyondOwn == 0 || (shared.addAndGet(beyondOwn) <= bytes / 2 && store.mayShare())) {
      return true;
    }
    release(store, more);
    refusals.incrementAndGet(store.ordinal());
    return false;
  }

  boolean isFullFor(Store store, long more) {
    long beyondOwn = beyondOwn(store, used.get(store.ordinal()) + more, more);
    return beyondOwn > 0 && (shared.get() + beyondOwn > bytes / 2 || !store.mayShare());
  }

  void release(Store store, long less) {
    long beyondOwn = beyondOwn(store, used.getAndAdd(store.ordinal(), -less), less);
    if (beyondOwn > 0) {
      shared.addAndGet(-beyondOwn);
    }
  }

  /** How many of the last bytes up to this level are not the store's own. */
  private long beyondOwn(Store store, long level, long last) {
    return Math.max(0, Math.min(last, level - own[store.ordinal()]));
  }
}
