package io.poolscope.kind.netty;

import io.poolscope.gauge.Queues;
import io.poolscope.jvm.ClassHierarchy;
import io.poolscope.jvm.PrivateFields;
import io.poolscope.model.Activity;
import io.poolscope.model.Framework;
import io.poolscope.model.GaugeReading;
import io.poolscope.model.Occupation;
import io.poolscope.model.PoolKind;
import io.poolscope.model.PoolKind.Trait;
import io.poolscope.model.QueueState;
import io.poolscope.model.RunState;
import io.poolscope.model.Settings;
import io.poolscope.model.ThreadCounts;
import io.poolscope.pool.EventLoopStack;
import io.poolscope.pool.PoolAdapter;
import java.util.Collection;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * A group of loops that do I/O. A DefaultEventExecutorGroup or DefaultEventLoopGroup is there to
 * block in, and stays a thread group.
 */
final class NettyAdapter implements PoolAdapter {

  private static final PoolKind KIND =
      new PoolKind("event-loop", Trait.SAMPLED, Trait.EVENT_LOOPS, Trait.FIXED_SIZE)
          .sizedBy("-Dreactor.netty.ioWorkerCount", "reactor-(http|tcp|udp)-(?!select).*", null)
          .sizedBy("quarkus.vertx.event-loops-pool-size", "vert.x-eventloop.*", Framework.QUARKUS)
          .sizedBy("VertxOptions.setEventLoopPoolSize", "vert.x-eventloop.*", null);

  @Override
  public boolean supports(Class<?> poolClass) {
    return ClassHierarchy.includes(poolClass, ".util.concurrent.MultithreadEventExecutorGroup");
  }

  @Override
  public boolean claims(Object pool) {
    Object[] loops = loops(pool);
    return loops.length > 0
        && ClassHierarchy.includes(loops[0].getClass(), ".channel.SingleThreadEventLoop")
        && !ClassHierarchy.includes(loops[0].getClass(), ".channel.DefaultEventLoop");
  }

  @Override
  public PoolKind kind() {
    return KIND;
  }

  @Override
  public GaugeReading read(Object pool) {
    Object[] loops = loops(pool);
    Integer waiting = 0;
    for (Object loop : loops) {
      Integer tasks = sizeOf(PrivateFields.require(loop, "taskQueue", Collection.class));
      waiting = waiting == null || tasks == null ? null : Integer.valueOf(waiting + tasks);
    }
    int size = workers(pool).size();
    int ended = PrivateFields.require(pool, "terminatedChildren", AtomicInteger.class).get();
    return new GaugeReading(
        ended == 0
            ? RunState.RUNNING
            : ended < loops.length ? RunState.SHUTDOWN : RunState.TERMINATED,
        Settings.NONE,
        new ThreadCounts(size, null, size, loops.length, null, null),
        new QueueState("MpscQueue", waiting, waiting, null, waiting, null));
  }

  /** JCTools' linked queues count in steps of two. */
  private static @Nullable Integer sizeOf(Collection<?> queue) {
    Object taken = PrivateFields.read(queue, "consumerIndex");
    Object added = PrivateFields.read(queue, "producerIndex");
    if (!(taken instanceof Long && added instanceof Long)) {
      return Queues.sizeIfKnown(queue);
    }
    long step = PrivateFields.find(queue.getClass(), "producerBuffer") == null ? 1 : 2;
    return (int) (((Long) added - (Long) taken) / step);
  }

  @Override
  public @Nullable Collection<?> queue(Object pool) {
    return null;
  }

  @Override
  public Map<Thread, Boolean> workers(Object pool) {
    IdentityHashMap<Thread, Boolean> threads = new IdentityHashMap<>();
    for (Object loop : loops(pool)) {
      Object thread = PrivateFields.read(loop, "thread");
      if (thread instanceof Thread && ((Thread) thread).isAlive()) {
        threads.put((Thread) thread, false);
      }
    }
    return threads;
  }

  @Override
  public Occupation occupation(Activity activity, Thread.State state) {
    return EventLoopStack.occupation(activity, state);
  }

  /** Each loop has an executor of its own around the group's, which has the factory. */
  @Override
  public @Nullable Object threadFactory(Object pool) {
    Object executor = PrivateFields.read(loops(pool)[0], "executor");
    Object shared = PrivateFields.read(executor, "val$executor");
    return PrivateFields.read(shared != null ? shared : executor, "threadFactory");
  }

  @Override
  public @Nullable Object poolOf(Object worker) {
    return worker.getClass().getName().contains(EventLoopStack.EXECUTOR + "$")
        ? PrivateFields.read(PrivateFields.read(worker, "this$0"), "parent")
        : null;
  }

  private static Object[] loops(Object pool) {
    return PrivateFields.require(pool, "children", Object[].class);
  }
}
