package io.poolscope.stacks;

import io.poolscope.jvm.PrivateFields;
import io.poolscope.model.Activity;
import io.poolscope.model.AwaitedTask;
import io.poolscope.model.AwaitedTask.Link;
import io.poolscope.model.PoolSnapshot;
import io.poolscope.model.Snapshot;
import io.poolscope.pool.LivePool;
import io.poolscope.task.TaskType;
import io.poolscope.task.Tasks;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import org.jspecify.annotations.Nullable;

/** One pass through the queues, for the tasks that some parked workers wait for. */
final class QueueSearch {
  static final int MAX_TASKS_IN_A_QUEUE = 20_000;

  /** A queued task that holds a future or latch. */
  private static final class Holder {
    final int ordinal;
    final LivePool pool;
    final TaskType type;
    final boolean direct;

    Holder(int ordinal, LivePool pool, TaskType type, boolean direct) {
      this.ordinal = ordinal;
      this.pool = pool;
      this.type = type;
      this.direct = direct;
    }
  }

  private final LiveThreads live;
  private final Snapshot snapshot;
  private final Map<Long, WorkerStackHistory> waiters = new HashMap<>();
  private final Map<TaskType, List<Object>> statics = new HashMap<>();
  private final Map<Long, AwaitedTask> found = new HashMap<>();

  // By identity, since equals and hashCode can be the application's code.
  private final IdentityHashMap<Object, List<WorkerStackHistory>> byBlocker =
      new IdentityHashMap<>();
  private final IdentityHashMap<Object, List<Holder>> holders = new IdentityHashMap<>();

  /** Only a worker that has waited for a while is worth reading the application's objects for. */
  private boolean thorough;

  private int examined;

  QueueSearch(LiveThreads live, Snapshot snapshot) {
    this.live = live;
    this.snapshot = snapshot;
  }

  void seek(WorkerStackHistory waiter, Object blocker) {
    waiters.put(waiter.worker.threadId, waiter);
    byBlocker.computeIfAbsent(blocker, unused -> new ArrayList<>()).add(waiter);
    thorough |= !(blocker instanceof FutureTask) && PoolStackHistory.runsLong(waiter.worker);
  }

  Map<Long, AwaitedTask> run() {
    if (waiters.isEmpty()) {
      return found;
    }
    for (LivePool pool : live.pools()) {
      for (Object task : pool.queued(MAX_TASKS_IN_A_QUEUE)) {
        if (found.size() < waiters.size()) {
          examine(task, pool);
        }
      }
    }
    holders.forEach(this::guess);
    return found;
  }

  private void examine(Object task, LivePool pool) {
    examined++;
    List<Object> layers = Tasks.layers(task);
    for (Object layer : layers) {
      if (layer instanceof Future) {
        blockedOn(layer).forEach(waiter -> link(waiter, Link.QUEUED, pool));
      }
      String name = layer.getClass().getName();
      if (name.startsWith(CompletableFuture.class.getName() + "$")) {
        examineStage(PrivateFields.read(layer, "dep"), pool);
      } else if (name.startsWith(ExecutorCompletionService.class.getName() + "$")) {
        // On JDK 8 the future reaches its completion queue through the service.
        Object service = PrivateFields.read(layer, "this$0");
        Object queue = PrivateFields.read(service == null ? layer : service, "completionQueue");
        blockedOn(PrivateFields.read(queue, "notEmpty"))
            .forEach(waiter -> link(waiter, Link.PROBABLY_QUEUED, pool));
      }
    }
    if (thorough) {
      TaskType type = Tasks.typeOf(task);
      hold(CapturedFutures.direct(layers), new Holder(examined, pool, type, true));
      Holder remote = new Holder(examined, pool, type, false);
      hold(CapturedFutures.indirect(layers), remote);
      hold(statics.computeIfAbsent(type, unused -> CapturedFutures.shared(task, type)), remote);
    }
  }

  private void examineStage(@Nullable Object future, LivePool pool) {
    if (future instanceof CompletableFuture) {
      new FutureWaiters((CompletableFuture<?>) future)
          .waiters.forEach(
              (id, certain) ->
                  link(waiters.get(id), certain ? Link.QUEUED : Link.PROBABLY_QUEUED, pool));
    }
  }

  private void hold(List<Object> futures, Holder holder) {
    for (Object future : futures) {
      List<Holder> known = holders.computeIfAbsent(future, unused -> new ArrayList<>());
      // One task can reach one future in several ways.
      if (known.isEmpty() || known.get(known.size() - 1).ordinal != holder.ordinal) {
        known.add(holder);
      }
    }
  }

  /**
   * A task can hold a future to complete it or to wait for it too. Those that complete it are of
   * another type than the waiter, and just as many as it takes.
   */
  private void guess(Object held, List<Holder> all) {
    List<WorkerStackHistory> blocked = new ArrayList<>();
    long needed = 1;
    if (held instanceof CountDownLatch) {
      Object sync = PrivateFields.read(held, "sync");
      Object count = PrivateFields.read(sync, "state");
      needed = count instanceof Number ? ((Number) count).longValue() : 0;
      blocked.addAll(blockedOn(sync));
    } else {
      new FutureWaiters((CompletableFuture<?>) held)
          .waiters.keySet().stream()
              .filter(waiters::containsKey)
              .forEach(id -> blocked.add(waiters.get(id)));
    }
    for (WorkerStackHistory waiter : blocked) {
      Activity activity = waiter.activity;
      if (activity == null || !waiter.current) {
        continue;
      }
      Map<TaskType, Boolean> isOwnType = new HashMap<>();
      List<Holder> others = new ArrayList<>(all);
      others.removeIf(holder -> isOwnType.computeIfAbsent(holder.type, t -> runs(activity, t)));
      if (needed > 0 && others.size() == needed && isConvincing(others)) {
        link(waiter, Link.PROBABLY_QUEUED, others.get(0).pool);
      }
    }
  }

  private static boolean runs(Activity activity, TaskType type) {
    String frame = type.className + "." + (type.method == null ? "" : type.method + "(");
    return activity.stack.stream().anyMatch(line -> line.startsWith(frame));
  }

  /**
   * Any task may reach a future through {@code this} or a static field. That says little while
   * others are at work.
   */
  private boolean isConvincing(List<Holder> completers) {
    Holder first = completers.get(0);
    if (completers.stream().anyMatch(holder -> !holder.pool.equals(first.pool))) {
      return false;
    }
    for (PoolSnapshot pool : snapshot.pools) {
      if (!first.direct
          && pool.workers.stream().anyMatch(w -> w.busy && !waiters.containsKey(w.threadId))) {
        return false;
      }
    }
    return true;
  }

  private List<WorkerStackHistory> blockedOn(@Nullable Object blocker) {
    return byBlocker.getOrDefault(blocker, Collections.emptyList());
  }

  private void link(@Nullable WorkerStackHistory waiter, Link link, LivePool pool) {
    if (waiter != null) {
      found.putIfAbsent(
          waiter.worker.threadId,
          new AwaitedTask(link, waiter.worker.run, pool.name(), live.workerIds(pool)));
    }
  }
}
