package io.poolscope.model;

import java.util.Collections;
import java.util.List;

/** What the looks at its threads tell of a pool whose threads have no hooks. */
public final class SampledPool {
  /** How many looks {@link #heldLooks} goes back. */
  public static final int LOOKS = 8;

  public final ThreadGroupSnapshot threads;
  public final Profile profile;

  /** Empty where the threads are virtual. */
  public final List<WorkerSnapshot> workers;

  /**
   * Threads that wait in the middle of their work: loops that are blocked, or carriers that are
   * pinned.
   */
  public final int held;

  /** Of the last looks, those that found such a thread. */
  public final int heldLooks;

  /** Where the last of those looks found them, longest wait first. */
  public final List<ThreadPlace> heldAt;

  public SampledPool(
      ThreadGroupSnapshot threads,
      Profile profile,
      List<WorkerSnapshot> workers,
      int held,
      int heldLooks,
      List<ThreadPlace> heldAt) {
    this.threads = threads;
    this.profile = profile;
    this.workers = Collections.unmodifiableList(workers);
    this.held = held;
    this.heldLooks = heldLooks;
    this.heldAt = Collections.unmodifiableList(heldAt);
  }
}
