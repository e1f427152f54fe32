package io.poolscope.kind.jboss;

import io.poolscope.jvm.ForeignMethods;
import io.poolscope.jvm.PrivateFields;
import io.poolscope.jvm.Threads;
import io.poolscope.model.Framework;
import io.poolscope.model.GaugeReading;
import io.poolscope.model.PoolKind;
import io.poolscope.model.PoolKind.Trait;
import io.poolscope.model.QueueState;
import io.poolscope.model.RunState;
import io.poolscope.model.Settings;
import io.poolscope.model.ThreadCounts;
import io.poolscope.pool.PoolAdapter;
import io.poolscope.pool.PoolSetter;
import io.poolscope.pool.RejectionPolicies;
import java.util.Collection;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * EnhancedQueueExecutor. Its fields move from release to release, but the class is final and its
 * getters take no lock.
 */
final class JBossAdapter implements PoolAdapter {
  private static final String POOL = "org.jboss.threads.EnhancedQueueExecutor";
  static final String WORKER = POOL + "$ThreadBody";

  private static final PoolKind KIND =
      new PoolKind("jboss-threads", Trait.GROWS_BEFORE_QUEUEING, Trait.SHRINKS_ONLY_WHEN_IDLE)
          .sizedBy("quarkus.thread-pool.max-threads", "executor-thread.*", Framework.QUARKUS)
          .sizedBy(
              "task-max-threads of the io subsystem's worker",
              "(?!management).*-task.*",
              Framework.WILDFLY)
          .sizedBy("server.undertow.threads.worker", "XNIO.*", Framework.SPRING_BOOT)
          .sizedBy("Undertow.Builder.setWorkerThreads", "XNIO.*", Framework.NONE);

  @Override
  public boolean supports(Class<?> poolClass) {
    return poolClass.getName().equals(POOL);
  }

  @Override
  public PoolKind kind() {
    return KIND;
  }

  @Override
  public PoolSetter setter() {
    return new JBossSetter();
  }

  @Override
  public GaugeReading read(Object pool) {
    int max = ForeignMethods.get(pool, "getMaximumPoolSize", Integer.class);
    int size = ForeignMethods.get(pool, "getPoolSize", Integer.class);
    Integer queued = JBossQueue.size(pool);
    return new GaugeReading(
        state(pool),
        new Settings(
            ForeignMethods.get(pool, "getCorePoolSize", Integer.class),
            max,
            JBossQueue.capacity(pool),
            TimeUnit.NANOSECONDS.toMillis(PrivateFields.require(pool, "timeoutNanos", Long.class)),
            ForeignMethods.get(pool, "allowsCoreThreadTimeOut", Boolean.class),
            rejection(pool)),
        new ThreadCounts(size, null, size, max, null, null),
        new QueueState("TaskNode", queued, queued, null, queued, null));
  }

  private static RunState state(Object pool) {
    if (!ForeignMethods.get(pool, "isShutdown", Boolean.class)) {
      return RunState.RUNNING;
    }
    return ForeignMethods.get(pool, "isTerminated", Boolean.class)
        ? RunState.TERMINATED
        : RunState.SHUTDOWN;
  }

  /**
   * It hands what it rejects to another executor, which throws unless the application chose one.
   */
  private static String rejection(Object pool) {
    String handoff =
        PrivateFields.require(pool, "handoffExecutor", Object.class).getClass().getName();
    return handoff.equals("org.jboss.threads.RejectingExecutor")
        ? "abort"
        : RejectionPolicies.nameOfOwn(handoff);
  }

  @Override
  public @Nullable Collection<?> queue(Object pool) {
    return null;
  }

  @Override
  public boolean hasOwnQueue() {
    return true;
  }

  /** A worker has no mark of being at work, so this reads stacks. It is asked once for a pool. */
  @Override
  public Map<Thread, Boolean> workers(Object pool) {
    IdentityHashMap<Thread, Boolean> workers = new IdentityHashMap<>();
    for (Object thread : PrivateFields.require(pool, "runningThreads", Collection.class)) {
      workers.put((Thread) thread, isAtWork((Thread) thread));
    }
    return workers;
  }

  private static boolean isAtWork(Thread thread) {
    for (StackTraceElement frame : Threads.stackOf(thread)) {
      if (frame.getClassName().equals(POOL + "$Task")
          || frame.getMethodName().equals("doRunTask")) {
        return true;
      }
    }
    return false;
  }

  @Override
  public @Nullable Object threadFactory(Object pool) {
    return PrivateFields.read(pool, "threadFactory");
  }

  @Override
  public @Nullable Object poolOf(Object worker) {
    return worker.getClass().getName().equals(WORKER) ? PrivateFields.read(worker, "this$0") : null;
  }

  @Override
  public boolean hasInterruptedWorkers(Object pool) {
    return state(pool) != RunState.RUNNING;
  }

  @Override
  public boolean rejectsByException(Object pool) {
    return false;
  }
}
