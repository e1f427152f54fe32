package io.poolscope.kind.pertask;

import io.poolscope.jvm.PrivateFields;
import io.poolscope.jvm.VirtualThreads;
import io.poolscope.model.GaugeReading;
import io.poolscope.model.PoolKind;
import io.poolscope.model.PoolKind.Trait;
import io.poolscope.model.QueueState;
import io.poolscope.model.RunState;
import io.poolscope.model.Settings;
import io.poolscope.model.ThreadCounts;
import io.poolscope.pool.PoolAdapter;
import io.poolscope.pool.ThreadNames;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The thread-per-task executor of JDK 21 and later. It has no queue and nothing to set. */
public final class PerTaskAdapter implements PoolAdapter {
  private static final PoolKind KIND = new PoolKind("per-task", Trait.THREAD_PER_TASK);

  static final String EXECUTOR = "java.util.concurrent.ThreadPerTaskExecutor";
  private static final RunState[] STATES = {
    RunState.RUNNING, RunState.SHUTDOWN, RunState.TERMINATED
  };

  @Override
  public boolean supports(Class<?> poolClass) {
    return poolClass.getName().equals(EXECUTOR);
  }

  @Override
  public PoolKind kind() {
    return KIND;
  }

  @Override
  public GaugeReading read(Object pool) {
    int threads = PrivateFields.require(pool, "threads", Collection.class).size();
    return new GaugeReading(
        STATES[PrivateFields.require(pool, "state", Integer.class)],
        Settings.NONE,
        new ThreadCounts(threads, threads, threads, null, null, null),
        new QueueState(null, null, null, null, null, null));
  }

  @Override
  public @Nullable Collection<?> queue(Object pool) {
    return null;
  }

  /** Its threads have no captures, as there can be a million. They are sampled. */
  @Override
  public Map<Thread, Boolean> workers(Object pool) {
    return Collections.emptyMap();
  }

  @Override
  public @Nullable String threadName(Object pool) {
    Collection<?> threads = PrivateFields.require(pool, "threads", Collection.class);
    for (Object thread : threads) {
      return ThreadNames.asMade(Collections.singleton((Thread) thread), pool, threadFactory(pool));
    }
    return null;
  }

  @Override
  public @Nullable Object threadFactory(Object pool) {
    return PrivateFields.read(pool, "factory");
  }

  /**
   * No list of threads holds the virtual ones, but the JDK keeps a weak list of these executors.
   */
  @Override
  public List<Object> poolsWithoutListedThreads() {
    List<Object> executors = new ArrayList<>();
    for (Object container : VirtualThreads.containers()) {
      if (supports(container.getClass())) {
        executors.add(container);
      }
    }
    return executors;
  }
}
