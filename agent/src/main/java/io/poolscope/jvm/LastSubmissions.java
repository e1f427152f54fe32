package io.poolscope.jvm;

/**
 * The pool to which each thread last gave a timed task, and when. A thread writes its own slot with
 * plain stores. What is read from it is only ever a guess.
 */
public final class LastSubmissions {
  private static final int SLOTS = 2048;

  /** A thread's id, a pool's id and a time in each, and one to spare. */
  private static final long[] NOTES = new long[4 * SLOTS];

  private LastSubmissions() {}

  /** Fit for a hook. */
  public static void note(long poolId, long nanos) {
    long id = Threads.idOf(Thread.currentThread());
    int at = indexOf(id);
    NOTES[at] = id;
    NOTES[at + 1] = poolId;
    NOTES[at + 2] = nanos;
  }

  /** Negative if none is known. */
  public static long poolOf(long threadId) {
    int at = indexOf(threadId);
    return NOTES[at] == threadId ? NOTES[at + 1] : -1;
  }

  /** For a thread that has a pool. */
  public static long millisAgo(long threadId) {
    return (System.nanoTime() - NOTES[indexOf(threadId) + 2]) / 1_000_000;
  }

  /** A pool's workers have ids in a row. This puts them on different cache lines. */
  private static int indexOf(long threadId) {
    return 4 * (((int) threadId * 5) & (SLOTS - 1));
  }
}
