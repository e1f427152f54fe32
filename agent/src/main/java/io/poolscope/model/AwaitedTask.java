package io.poolscope.model;

import java.util.Collections;
import java.util.List;

/** The task that a parked worker waits for. */
public final class AwaitedTask {
  /** How the wait was traced. */
  public enum Link {
    /** The future is that of a queued task. */
    QUEUED,
    /** A queued task holds the future or latch, but something else might complete it. */
    PROBABLY_QUEUED,
    /** The future's task is running. */
    RUNNING,
    /** The worker waits for the end of its own pool. */
    OWN_TERMINATION
  }

  public final Link link;

  /** The waiting worker's {@link WorkerSnapshot#run}. */
  public final long run;

  /** Where the task is. */
  public final String pool;

  /** The threads of which one must move for the wait to end. */
  public final List<Long> runners;

  public AwaitedTask(Link link, long run, String pool, List<Long> runners) {
    this.link = link;
    this.run = run;
    this.pool = pool;
    this.runners = Collections.unmodifiableList(runners);
  }
}
