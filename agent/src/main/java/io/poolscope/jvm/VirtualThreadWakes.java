package io.poolscope.jvm;

import java.util.concurrent.atomic.AtomicIntegerArray;
import org.jspecify.annotations.Nullable;

/**
 * Tells whether a virtual thread has run since the last look. It has no CPU time, and a loop has
 * the same stack in each round. Of two watched threads that share a slot, one always seems to have
 * run.
 */
public final class VirtualThreadWakes {
  private static final int SLOTS = 1 << 14;

  /** The low half of each watched thread's id. Made by the first watch. */
  private static volatile @Nullable AtomicIntegerArray watched;

  private VirtualThreadWakes() {}

  /** On a carrier that is about to run the thread. Unless that is watched, it writes nothing. */
  public static void woke(Thread virtual) {
    AtomicIntegerArray ids = watched;
    if (ids != null) {
      int id = (int) Threads.idOf(virtual);
      if (ids.get(id & (SLOTS - 1)) == id) {
        ids.set(id & (SLOTS - 1), 0);
      }
    }
  }

  /** False only if it was watched, and has not run since. */
  public static boolean mayHaveRun(long threadId) {
    AtomicIntegerArray ids = watched;
    return ids == null || ids.get((int) threadId & (SLOTS - 1)) != (int) threadId;
  }

  /** For one thread at a time. */
  public static void watch(long threadId) {
    AtomicIntegerArray ids = watched;
    ids = ids != null ? ids : new AtomicIntegerArray(SLOTS);
    watched = ids;
    ids.set((int) threadId & (SLOTS - 1), (int) threadId);
  }
}
