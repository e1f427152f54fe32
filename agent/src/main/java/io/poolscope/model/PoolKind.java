package io.poolscope.model;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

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
    /** Threads above a lower max stay for as long as they have work. */
    SHRINKS_ONLY_WHEN_IDLE,
    /** Its tasks wait until they are due, and it never grows past core. */
    DELAYS_TASKS,
    /** Its workers and its queue also have tasks that were forked, which are not counted. */
    RUNS_FORKED_TASKS,
    /** One of its tasks can serve one piece of work after another. */
    RUNS_MANY_JOBS_IN_A_TASK,
    /** Each task has a thread of its own, so there are no workers. */
    THREAD_PER_TASK,
    /** No hook sees its tasks, so none is counted. Its threads are read as those of a group are. */
    SAMPLED,
    /** Its few threads serve many connections each, and must never wait in a task. */
    EVENT_LOOPS,
    /** Its threads run virtual threads. */
    CARRIERS,
    /** Each of its threads is an executor with a queue of its own. Those are parts of the pool. */
    MADE_OF_PARTS,
    /** It cannot be resized while it runs. */
    FIXED_SIZE
  }

  private static final class SizeProperty {
    final String poolNames;
    final @Nullable Framework framework;
    final String property;

    SizeProperty(String poolNames, @Nullable Framework framework, String property) {
      this.poolNames = poolNames;
      this.framework = framework;
      this.property = property;
    }
  }

  private final String id;
  private final List<Trait> traits;
  private final List<SizeProperty> sizeProperties = new ArrayList<>(0);

  public PoolKind(String id, Trait... traits) {
    this.id = id;
    this.traits = Arrays.asList(traits.clone());
  }

  /**
   * While the kind is made: what sets the size of the pools whose names match this expression. The
   * first that fits counts.
   */
  public PoolKind sizedBy(String property, String poolNames, @Nullable Framework only) {
    sizeProperties.add(new SizeProperty(poolNames, only, property));
    return this;
  }

  /** Null if no well-known one sets the size of this pool. */
  public @Nullable String sizeProperty(String pool, Framework framework) {
    for (SizeProperty known : sizeProperties) {
      if ((known.framework == null || known.framework == framework)
          && pool.matches(known.poolNames)) {
        return known.property;
      }
    }
    return null;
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
