package io.poolscope.model;

import java.util.Arrays;
import java.util.List;

/** The family of executor behind a row. Code outside its own package asks only for its traits. */
public final class PoolKind {
  /** What a rule, a figure or a change depends on. */
  public enum Trait {
    /** A task goes to a core worker, the queue or an extra worker. */
    ADMITS_IN_STAGES,
    /** It starts threads beyond core only when its queue refuses a task. */
    GROWS_WHEN_QUEUE_IS_FULL,
    /** It starts threads up to max before any task waits. */
    GROWS_BEFORE_QUEUEING,
    /** Its tasks wait until they are due, and it never grows past core. */
    DELAYS_TASKS,
    /** Its workers and its queue also have tasks that were forked, which are not counted. */
    RUNS_FORKED_TASKS,
    /** One of its tasks can serve one piece of work after another. */
    RUNS_MANY_JOBS_IN_A_TASK,
    /** Each task has a thread of its own, so there are no workers. */
    THREAD_PER_TASK
  }

  private final String id;
  private final List<Trait> traits;

  public PoolKind(String id, Trait... traits) {
    this.id = id;
    this.traits = Arrays.asList(traits.clone());
  }

  /** The public spelling. */
  public String id() {
    return id;
  }

  public boolean has(Trait trait) {
    return traits.contains(trait);
  }

  /** Whether its load can be replayed by ThreadPoolExecutor's rules, to find a size. */
  public boolean canBeReplayed() {
    return has(Trait.GROWS_WHEN_QUEUE_IS_FULL) || has(Trait.GROWS_BEFORE_QUEUEING);
  }
}
