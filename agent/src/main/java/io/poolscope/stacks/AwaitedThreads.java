package io.poolscope.stacks;

import io.poolscope.jvm.PrivateFields;
import io.poolscope.jvm.Threads;
import io.poolscope.model.Activity;
import io.poolscope.model.AwaitedThread;
import io.poolscope.model.AwaitedThread.Presence;
import io.poolscope.model.AwaitedThread.Role;
import io.poolscope.model.Cause;
import io.poolscope.pool.ThreadNames;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.FutureTask;
import java.util.concurrent.locks.AbstractOwnableSynchronizer;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Follows a wait from thread to thread: to a lock's holder, a task's runner or a queue's consumer.
 * It never outlives a round.
 */
final class AwaitedThreads {
  private static final int MAX_DEPTH = 4;
  private static final int MAX_STACKS = 8;

  private final StackReader reader;
  private final Function<Thread, @Nullable ThreadDump> stacks;
  private final Map<List<Object>, AwaitedThread> known = new HashMap<>();
  private final Set<Long> read = new HashSet<>();
  private final IdentityHashMap<Object, Optional<Thread>> consumers = new IdentityHashMap<>();
  private @Nullable List<Thread> platformThreads;

  AwaitedThreads(StackReader reader, Function<Thread, @Nullable ThreadDump> stacks) {
    this.reader = reader;
    this.stacks = stacks;
  }

  @Nullable AwaitedThread of(@Nullable Thread waiter, ThreadDump dump, Activity activity) {
    return of(waiter, dump, activity, MAX_DEPTH);
  }

  private @Nullable AwaitedThread of(
      @Nullable Thread waiter, ThreadDump dump, Activity activity, int depth) {
    if (!activity.mayAwaitThreads() || depth == 0) {
      return null;
    }
    Object blocker = waiter == null ? null : LockSupport.getBlocker(waiter);
    Thread owner = ownerOf(blocker);
    if (activity.cause == Cause.LOCK && blocker != null && owner != null) {
      return describe(Role.HOLDS_LOCK, nameOf(blocker), owner, blocker, depth);
    }
    if (activity.cause == Cause.LOCK && dump.lock != null && dump.owner != null) {
      Thread holder =
          platformThreads().stream()
              .filter(thread -> Threads.idOf(thread) == dump.ownerId)
              .findFirst()
              .orElse(null);
      return holder != null
          ? describe(Role.HOLDS_LOCK, dump.lock, holder, null, depth)
          : new AwaitedThread(
              Role.HOLDS_LOCK, dump.lock, dump.ownerId, dump.owner, Presence.AT_WORK, null, null);
    }
    Object runner = blocker instanceof FutureTask ? PrivateFields.read(blocker, "runner") : null;
    if (blocker != null && runner instanceof Thread) {
      return describe(Role.RUNS_TASK, nameOf(blocker), (Thread) runner, null, depth);
    }
    return activity.has(Activity.Mark.AWAITS_ROOM) ? consumer(dump, blocker, depth) : null;
  }

  private @Nullable AwaitedThread consumer(
      ThreadDump producer, @Nullable Object blocker, int depth) {
    String queueClass = QueueConsumers.ownQueueClass(producer.stack);
    Object queue = queueClass != null ? queueClass : blocker;
    if (queue == null) {
      return null;
    }
    AwaitedThread found =
        consumers
            .computeIfAbsent(
                queue, unused -> QueueConsumers.find(blocker, queueClass, platformThreads()))
            .map(
                consumer ->
                    describe(
                        Role.CONSUMES_QUEUE,
                        queueClass != null ? queueClass : nameOf(queue),
                        consumer,
                        null,
                        depth))
            .orElse(null);
    // Its class alone does not tell a queue's consumer from one more producer.
    boolean produces =
        queueClass != null
            && found != null
            && found.activity != null
            && found.activity.has(Activity.Mark.AWAITS_ROOM);
    return produces ? null : found;
  }

  private static @Nullable Thread ownerOf(@Nullable Object blocker) {
    return blocker instanceof AbstractOwnableSynchronizer
        ? (Thread) PrivateFields.read(blocker, "exclusiveOwnerThread")
        : null;
  }

  private static String nameOf(Object blocker) {
    return blocker.getClass().getName()
        + "@"
        + Integer.toHexString(System.identityHashCode(blocker));
  }

  /** The owned lock is one that can be left locked, as a monitor cannot. */
  private AwaitedThread describe(
      Role role, String lock, Thread thread, @Nullable Object ownedLock, int depth) {
    long id = Threads.idOf(thread);
    List<Object> key = Arrays.asList(role, lock, id);
    AwaitedThread awaited = known.get(key);
    if (awaited != null) {
      return awaited;
    }
    boolean isDead = Threads.stateOf(thread) == Thread.State.TERMINATED;
    ThreadDump dump =
        !isDead && (read.contains(id) || (read.size() < MAX_STACKS && read.add(id)))
            ? stacks.apply(thread)
            : null;
    boolean hasNoTask = dump != null && reader.isBetweenTasks(dump.stack);
    // One that now waits for the same lock has let go of it.
    Activity activity =
        dump == null || hasNoTask || lock.equals(dump.lock) ? null : dump.read(reader, null);
    boolean stillOwns = ownedLock != null && thread.equals(ownerOf(ownedLock));
    boolean rests =
        dump != null
            && dump.state != Thread.State.RUNNABLE
            && Threads.stateOf(thread) != Thread.State.RUNNABLE
            && (hasNoTask
                || (activity != null && activity.awaitsWork && activity.path.frames.size() <= 1));
    Presence presence =
        stillOwns && isDead ? Presence.DEAD : stillOwns && rests ? Presence.IDLE : Presence.AT_WORK;
    activity = presence == Presence.AT_WORK ? activity : null;
    AwaitedThread next =
        dump == null || activity == null ? null : of(thread, dump, activity, depth - 1);
    awaited =
        new AwaitedThread(role, lock, id, ThreadNames.shown(thread), presence, activity, next);
    known.put(key, awaited);
    return awaited;
  }

  private List<Thread> platformThreads() {
    if (platformThreads == null) {
      platformThreads = Threads.inAnyOrder();
    }
    return platformThreads;
  }
}
