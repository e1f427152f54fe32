package io.poolscope.kind.jetty;

import io.poolscope.gauge.Queues;
import io.poolscope.jvm.ClassHierarchy;
import io.poolscope.jvm.Frames;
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
import java.lang.reflect.Field;
import java.util.Collection;
import java.util.IdentityHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Jetty's QueuedThreadPool, shaded copies included. */
public final class JettyAdapter implements PoolAdapter {
  private static final PoolKind KIND =
      new PoolKind(
              "jetty",
              Trait.RUNS_MANY_JOBS_IN_A_TASK,
              Trait.GROWS_BEFORE_QUEUEING,
              Trait.SHRINKS_ONLY_WHEN_IDLE)
          .sizedBy("server.jetty.threads.max", "qtp.*", Framework.SPRING_BOOT);

  static final String POOL = ".jetty.util.thread.QueuedThreadPool";

  /** Slots of a queue that are searched for Jetty's own loops. */
  private static final int MAX_SLOTS = 1 << 18;

  @Override
  public boolean supports(Class<?> poolClass) {
    return ClassHierarchy.includes(poolClass, POOL);
  }

  @Override
  public PoolKind kind() {
    return KIND;
  }

  @Override
  public PoolSetter setter() {
    return new JettySetter();
  }

  @Override
  public GaugeReading read(Object pool) {
    Collection<?> queue = queue(pool);
    int max = PrivateFields.require(pool, "_maxThreads", Integer.class);
    int size = threads(pool).size();
    Integer queued = queuedJobs(queue);
    return new GaugeReading(
        state(pool),
        new Settings(
            PrivateFields.require(pool, "_minThreads", Integer.class),
            max,
            capacity(queue),
            PrivateFields.require(pool, "_idleTimeout", Integer.class).longValue(),
            null,
            null),
        new ThreadCounts(
            size, null, size, Math.max(1, max - JettyLoops.leasedThreads(pool, false)), null, null),
        new QueueState(
            Frames.simpleName(queue.getClass().getName()), queued, queued, null, queued, null));
  }

  @Override
  public Collection<?> queue(Object pool) {
    return PrivateFields.require(pool, "_jobs", Collection.class);
  }

  @Override
  public boolean isFifo(Collection<?> queue) {
    return Queues.isFifo(queue) || ownSizeField(queue) != null;
  }

  @Override
  public @Nullable Field sizeField(Collection<?> queue) {
    Field own = ownSizeField(queue);
    return own != null ? own : Queues.sizeField(queue);
  }

  private static @Nullable Field ownSizeField(Collection<?> queue) {
    return queue.getClass().getName().endsWith(".jetty.util.BlockingArrayQueue")
        ? PrivateFields.find(queue.getClass(), "_size")
        : null;
  }

  /** Jetty keeps no mark of who is at work, so this reads stacks. It is asked once for a pool. */
  @Override
  public Map<Thread, Boolean> workers(Object pool) {
    IdentityHashMap<Thread, Boolean> workers = new IdentityHashMap<>();
    for (Object thread : threads(pool)) {
      workers.put((Thread) thread, JettyLoops.isAtWork(Threads.stackOf((Thread) thread)));
    }
    return workers;
  }

  @Override
  public @Nullable Object threadFactory(Object pool) {
    return PrivateFields.read(pool, "_threadFactory");
  }

  @Override
  public @Nullable Object poolOf(Object worker) {
    return worker.getClass().getName().endsWith(POOL + "$Runner")
        ? PrivateFields.read(worker, "this$0")
        : null;
  }

  @Override
  public boolean hasInterruptedWorkers(Object pool) {
    return state(pool).compareTo(RunState.STOP) >= 0;
  }

  private static Collection<?> threads(Object pool) {
    return PrivateFields.require(pool, "_threads", Collection.class);
  }

  /** The state is a number up to Jetty 9 and an enum since. */
  private static RunState state(Object pool) {
    switch (PrivateFields.require(pool, "_state", Object.class).toString()) {
      case "STOPPING":
      case "3":
        return RunState.SHUTDOWN;
      case "STOPPED":
      case "FAILED":
      case "0":
      case "-1":
        return threads(pool).isEmpty() ? RunState.TERMINATED : RunState.STOP;
      default:
        return RunState.RUNNING;
    }
  }

  /** Jetty's own queue reports the room in its present array, though it will grow. */
  private static @Nullable Integer capacity(Collection<?> queue) {
    Object limit = PrivateFields.read(queue, "_maxCapacity");
    if (!(limit instanceof Integer)) {
      return Queues.capacityIfKnown(queue);
    }
    return (Integer) limit == Integer.MAX_VALUE ? Settings.UNBOUNDED : (Integer) limit;
  }

  /** In a full pool, the loops that Jetty would like to start wait in the queue too. */
  private static @Nullable Integer queuedJobs(Collection<?> queue) {
    Field own = ownSizeField(queue);
    Integer size =
        own == null ? Queues.sizeIfKnown(queue) : Integer.valueOf(Queues.size(queue, own));
    if (size == null) {
      return null;
    }
    Object slots = size == 0 ? null : PrivateFields.read(queue, "_elements");
    if (slots instanceof Object[] && ((Object[]) slots).length <= MAX_SLOTS) {
      for (Object job : (Object[]) slots) {
        size -= job != null && JettyLoops.include(job) ? 1 : 0;
      }
    }
    return Math.max(0, size);
  }
}
